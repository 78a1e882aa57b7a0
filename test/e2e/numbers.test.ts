import { describe, expect, it } from 'vitest';
import { cleanLog, nameOf, nygard, pathOf, upTo } from '../support/records.js';
import { COMMIT, repository } from '../support/sandbox.js';

const OTHER = { title: 'Cache the price list' };
const PUSH = 'git push -q --no-verify';

function staged(box) {
  box.ok('git add -A');
  return box.json('pre-commit').findings;
}

describe('reused-number', () => {
  function withoutFifth(command = `git rm -q ${pathOf(5)}`) {
    const box = repository();
    box.ok(command);
    box.save().ok(PUSH);
    return box;
  }

  it('warns the change that takes the number, with a remedy that works', () => {
    const box = withoutFifth().record(5, OTHER);
    expect(staged(box)).toMatchObject([
      {
        rule: 'reused-number',
        severity: 'warning',
        help: expect.stringContaining('to 0006'),
        related: [{ path: pathOf(5) }],
      },
    ]);
    box.ok(`adr-guard renumber ${pathOf(5, OTHER.title)}`);
    expect(staged(box)).toEqual([]);
  });

  it('finds a deletion that lies more than a hundred commits back', () => {
    const box = withoutFifth();
    box.ok(
      'tip=HEAD n=0; while [ $n -lt 101 ]; do tip=$(git commit-tree -p $tip -m more HEAD^{tree}); n=$((n+1)); done; git reset -q $tip',
    );
    expect(staged(box.record(5, OTHER))).toMatchObject([{ rule: 'reused-number' }]);
  });

  it('is not said again, and new steps over the number', () => {
    const box = withoutFifth();
    box.ok('adr-guard new "Cache the price list"');
    expect(box.has(pathOf(6, OTHER.title))).toBe(true);
    box.record(5, { title: 'Greet in three tongues' }).save().record(7);
    expect(staged(box)).toEqual([]);
  });

  it.each([
    ['restored', undefined, {}],
    [
      'renumbered',
      `git mv ${pathOf(5)} docs/adr/0006-small-images.md && sed -i.old 1s/5/6/ docs/adr/0006-* && rm docs/adr/*.old`,
      OTHER,
    ],
    ['moved out of the log', `mkdir notes && git mv ${pathOf(5)} notes`, OTHER],
    ['deleted with all of its log', 'git rm -rq docs', OTHER],
  ])('is quiet where the record was %s', (_, command, options) => {
    expect(staged(withoutFifth(command).record(5, options))).toEqual([]);
  });

  it('is quiet about a proposal that never left its branch', () => {
    const box = repository();
    box.ok('git checkout -qb topic');
    box
      .record(6, { status: 'Proposed' })
      .save()
      .ok(`git rm -q ${pathOf(6)}`);
    expect(staged(box.save().record(6, OTHER))).toEqual([]);
  });
});

describe('a duplicate of a record with few sections', () => {
  const severities = (earlier, later) =>
    staged(repository({ ...cleanLog(), ...earlier }).write(later)).flatMap(({ rule, severity }) =>
      rule === 'duplicate-number' ? severity : [],
    );
  const SIXTH = { [pathOf(6)]: nygard(6) };
  const page = (text) => ({ 'docs/adr/0006-gates.md': text });
  const PLAIN = page('# Guard the admin pages\n\nWe guard them.\n');

  it('blocks where the other draws consequences, or had the number first', () => {
    expect(severities(SIXTH, page('# Guard the admin pages\n\n## Consequences\n\nFewer leaks.\n'))).toEqual(['error']);
    expect(severities(PLAIN, SIXTH)).toEqual(['error']);
  });

  it('only warns where it may be a page of the other', () => {
    expect(severities(SIXTH, PLAIN)).toEqual(['warning']);
    expect(severities(page('# Certificate lifetimes\n\nA table.\n'), SIXTH)).toEqual(['warning']);
  });

  it('does not block the commits that follow it', () => {
    const box = repository({ ...cleanLog(), ...PLAIN })
      .write(SIXTH)
      .save();
    expect(staged(box.record(7))).toEqual([]);
  });
});

describe('a stacked branch with an earlier draft of a squashed record', () => {
  function stacked(rework) {
    const box = repository();
    box.ok('git checkout -qb parent');
    box.record(6, { status: 'Proposed' }).save().ok('git checkout -qb child');
    box
      .write({ 'client.js': '' })
      .save()
      .ok(`git checkout -q parent && git rm -q ${pathOf(6)}`);
    box.write(rework).save();
    box.ok(
      `git checkout -q main && git merge -q --squash parent && ${COMMIT} && ${PUSH} && git branch -qD parent && git checkout -q child`,
    );
    return box;
  }
  const REWORKED = { [pathOf(6, OTHER.title)]: nygard(6, OTHER) };

  it.each([
    ['reworked', REWORKED],
    [
      'renumbered',
      {
        ...REWORKED,
        [pathOf(7, 'Rotate signing certificates yearly')]: nygard(7, { title: 'Rotate signing certificates yearly' }),
      },
    ],
  ])('is told to rebase where it was %s, and that works', (_, rework) => {
    const box = stacked(rework);
    const [{ help }] = box.json('verify').findings;
    expect(help).not.toContain('renumber');
    box.ok(/`(git rebase --onto origin\/main \w+)`/.exec(help)[1]);
    expect([box.rules(), box.has('client.js'), box.has(pathOf(6))]).toEqual([[], true, false]);
  });

  it('is told to delete the draft in a merge', () => {
    const box = stacked(REWORKED);
    box.ok('git merge -q --no-commit main');
    expect(staged(box)).toMatchObject([{ help: expect.stringContaining(`git rm ${pathOf(6)}`) }]);
  });

  it('is not any branch whose number was taken', () => {
    const box = repository();
    box.write(REWORKED).save().ok(`${PUSH} && git checkout -qb topic HEAD^`);
    expect(box.record(6).save().json('verify').findings[0].help).toContain('renumber');
  });
});

it('does not let a commit that only edits the navigation skip the check', () => {
  const nav = (count) => ({
    'mkdocs.yml': `nav:\n${upTo(count)
      .map((n) => `  - adr/${nameOf(n)}\n`)
      .join('')}`,
  });
  const box = repository({ ...cleanLog(), ...nav(5) }).installHooks();
  box.write({ 'a.js': '' }).ok(COMMIT);
  expect(box.write(nav(4)).ok(COMMIT)).toContain('navigation does not list ADR-0005');
});

it("tells two records apart that share only their template's prompts", () => {
  const prompts =
    'Say what forces are at play, who asked for this change, and which other ways you have weighed before you chose it.';
  const template = nygard(0, { title: 'TITLE', context: prompts });
  const box = repository({ ...cleanLog(), 'docs/adr/template.md': template });
  box.record(6, { context: prompts }).save().ok(`${PUSH} && git checkout -qb topic HEAD~`);
  expect(staged(box.record(6, { ...OTHER, context: prompts })).map(({ rule }) => rule)).toContain('duplicate-number');
});
