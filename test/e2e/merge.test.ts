import { describe, expect, it } from 'vitest';
import { CLAIMS_2, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository } from '../support/sandbox.js';

const RIVAL = { title: 'Archive invoices yearly' };
const MERGE = 'git merge -q --no-edit main';

/** Commits `onMain` and `onTopic` apart, without the hooks, and ends on `topic`. */
function diverged(onMain, onTopic) {
  const box = guardedRepository();
  box.ok('git branch topic');
  onMain(box);
  box.save().ok('git checkout -q topic');
  onTopic(box);
  return box.save();
}

describe('merges', () => {
  it("blame nobody for either side's faults", () => {
    const box = diverged(
      (main) => main.record(6, CLAIMS_2),
      (topic) => topic.record(7, { context: 'This supersedes ADR-3.' }),
    );
    expect(box.ok(MERGE)).toBe('');
  });

  it('catch a fault that neither parent had, also when the refused merge is concluded', () => {
    const box = diverged(
      (main) => main.record(6),
      (topic) => topic.record(6, RIVAL),
    );
    expect(box.fails(MERGE)).toContain(`renumber ${pathOf(6, RIVAL.title)}`);
    expect(box.fails('git commit -q --no-edit')).toContain('duplicate-number');
  });

  it('catch a citation of a record that the other side deleted', () => {
    const box = diverged(
      (main) => main.ok(`git rm -q ${pathOf(3)}`),
      (topic) => topic.write({ 'a.ts': '// ADR-3\n' }),
    );
    expect(box.fails(MERGE)).toContain('removed-record');
  });

  it("leave the other side's careless deletion to it", () => {
    const box = diverged(
      (main) => main.write({ 'a.ts': '// ADR-3\n' }).ok(`git rm -q ${pathOf(3)}`),
      (topic) => topic.record(7),
    );
    expect(box.ok(MERGE)).toBe('');
  });

  it('block conflict markers, and pass the resolution', () => {
    const box = diverged(
      (main) => main.record(6, CLAIMS_2).record(4, { decision: 'A.' }),
      (topic) => topic.record(4, { decision: 'B.' }),
    );
    box.fails(MERGE);
    expect(box.rules('verify --staged')).toContain('unreadable-record');
    expect(box.fails(COMMIT)).toContain('conflict markers');
    expect(box.record(4).ok(COMMIT)).toBe('');
  });

  it('know every parent of an octopus', () => {
    const box = diverged(
      (main) => main.record(6, CLAIMS_2),
      (topic) => topic.record(7),
    );
    box.ok('git checkout -qb third origin/main');
    box.record(8, { context: 'This supersedes ADR-3.' }).save().ok('git checkout -qb fourth origin/main');
    box.record(6, RIVAL).save().ok('git checkout -q topic');
    expect(box.fails(`${MERGE} third fourth`)).toMatch(/duplicate-number[\s\S]*1 error/);
    expect(box.ok(`git reset -q --hard && ${MERGE} third`)).not.toContain('error');
  });
});

describe('numbers on the default branch', () => {
  /** Record 6 is on origin/main, and `topic` began before it. */
  function behindUpstream(options = {}) {
    const box = guardedRepository().record(6, options).save();
    box.ok('git push -q --no-verify && git checkout -qb topic HEAD~1');
    return box;
  }

  it('collide at commit, in verify and at push, naming the ref and a number that is free everywhere', () => {
    const box = behindUpstream();
    box.ok('git checkout -qb other');
    box.record(7).save().ok('git checkout -q topic');
    const expected = /origin\/main already has a different ADR-0006[\s\S]*to 0008, the next free number/;
    expect(box.record(6, RIVAL).fails(COMMIT)).toMatch(expected);
    expect(box.fails('adr-guard verify')).toMatch(expected);
    expect(box.save().fails('git push -q origin topic')).toMatch(expected);
    box.ok(`adr-guard renumber 6 && ${COMMIT} && git push -q origin topic && ${MERGE}`);
  });

  it('never fetch', () => {
    const box = behindUpstream();
    box.ok('git update-ref refs/remotes/origin/main HEAD');
    expect(box.record(6, RIVAL).ok(COMMIT)).toBe('');
  });

  it('follow origin/HEAD, and the config before it', () => {
    const box = behindUpstream().record(6, RIVAL);
    box.ok(
      'git update-ref refs/remotes/origin/trunk main && git update-ref refs/remotes/origin/main HEAD && git remote set-head origin trunk',
    );
    expect(box.fails(COMMIT)).toContain('origin/trunk');
    expect(box.configure({ defaultBranch: 'main' }).ok(COMMIT)).toBe('');
  });

  it('see no collision with a cherry-picked record, even once it is retitled', () => {
    const box = behindUpstream();
    box.ok(`git commit -q --allow-empty -m apart && git cherry-pick main && git rm -q ${pathOf(6)}`);
    expect(box.record(6, RIVAL).ok(`${COMMIT} && git push -q origin topic`)).toBe('');
  });

  it('see no collision with a record that was squash-merged under another title', () => {
    const context =
      'Auditors asked twice last winter for proof that old keys stop working, and we could not give any within the week that they allowed.';
    expect(
      behindUpstream({ context })
        .record(6, { ...RIVAL, context })
        .ok(COMMIT),
    ).toBe('');
  });

  it('see no collision with a record that both sides renamed', () => {
    const box = diverged(
      (main) => main.ok(`git mv ${pathOf(5)} docs/adr/0005-theirs.md`),
      () => {},
    );
    box.ok(`git push -q --no-verify origin main && git rm -q ${pathOf(5)}`);
    expect(box.record(5, RIVAL).ok(COMMIT)).toBe('');
  });

  it('still collide after the log has moved upstream', () => {
    const box = diverged(
      (main) => main.record(6).ok('git add -A && git mv docs/adr decisions'),
      () => {},
    );
    box.ok('git push -q --no-verify origin main');
    expect(box.write({ [pathOf(6, RIVAL.title)]: nygard(6, RIVAL) }).fails(COMMIT)).toContain('duplicate-number');
  });
});
