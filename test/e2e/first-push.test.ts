import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository, Sandbox } from '../support/sandbox.js';

const PUSH = 'git push -q ../new.git main';
const NEW_FAULT = { context: 'This ADR supersedes ADR-0003.' };

function unpublished(files = {}) {
  const box = new Sandbox().write({ ...cleanLog(), ...files });
  box.ok('git init -q . && git init -q --bare ../new.git');
  return box;
}

/** The fault is in the second commit, so that nothing rests on the first being a special case. */
const withOldFault = (files) => unpublished(files).save().record(6, CLAIMS_2).save();

/** Runs the hook's command as git would, whichever manager is there to start it. */
const hookFor = (commit) =>
  `echo "refs/heads/main $(git rev-parse ${commit}) refs/heads/main ${'0'.repeat(40)}" | adr-guard pre-push`;

describe('a fault that is older than the hooks', () => {
  it('passes in silence, on every ref, and a newer one is blocked', () => {
    const box = withOldFault();
    box.ok('git tag v1 && git branch old && adr-guard init');
    box.record(7, NEW_FAULT).save();
    const refusal = box.fails(PUSH);
    expect([refusal.includes('ADR-0003'), refusal.includes('ADR-0002')]).toEqual([true, false]);
    expect(box.record(7).save().ok(`${PUSH} v1 old`)).toBe('');
  });

  it('stays old through a second init, and a newer one stays new', () => {
    const box = withOldFault();
    box.ok('adr-guard init');
    expect(box.record(7, NEW_FAULT).save().fails(`adr-guard init && ${PUSH}`)).toContain('ADR-0003');
  });

  it.each([
    ['no part of it', 'git commit -q --allow-empty -m first'],
    ['its start', 'git fetch -q ../work main && git reset -q --hard FETCH_HEAD~'],
  ])('is a warning where the remote has %s, also after a rebase', (_, start) => {
    const box = withOldFault();
    box.ok(`git init -q ../other && cd ../other && ${start} && git commit -q --allow-empty -m theirs && ${PUSH}`);
    box.ok('adr-guard init && git remote add origin ../new.git && git pull -q --rebase origin main');
    expect(box.ok('git push -q origin main')).toContain('it is older than the hooks');
  });

  it('may be a deleted record that is still cited', () => {
    const box = repository({ ...cleanLog(), 'a.ts': '// See ADR-0004.\n' });
    box.ok(`git rm -q ${pathOf(4)} && ${COMMIT} && adr-guard init && ${COMMIT} --allow-empty && git push -q`);
  });

  it.each(['merge -q --no-ff topic', 'merge -q topic', 'merge -q --squash topic && git commit -qm squash'])(
    'is a warning on the default branch after another branch has published it, and `git %s`',
    (merge) => {
      const box = repository();
      box.ok('git checkout -qb topic');
      box.record(6, CLAIMS_2).save().ok('git checkout -q main && adr-guard init && git push -q origin topic');
      expect(box.ok(`git ${merge} && git push -q`)).toContain('it is older than the hooks');
    },
  );

  it.each([
    ['the first', 'true'],
    ['a later one', 'git commit -q --allow-empty -m start'],
  ])("is counted, not shown, at the log's first commit and push, if that commit is %s", (_, start) => {
    const box = unpublished().record(6, CLAIMS_2);
    box.ok(`${start} && adr-guard init && git add -A`);
    expect(box.json('pre-commit')).toMatchObject({ findings: [], existing: expect.toSatisfy((count) => count > 0) });
    expect(box.ok(`${COMMIT} && ${PUSH}`)).toBe('');
  });

  it('does not block a log that is committed in parts, where a newer one does', () => {
    const box = unpublished().record(6, CLAIMS_2);
    box.ok(`adr-guard init && git add ${pathOf(1)} ${pathOf(2)} && git commit -qm part`);
    const refusal = box.record(7, NEW_FAULT).fails(COMMIT);
    expect([refusal.includes('ADR-0003'), refusal.includes('ADR-0002')]).toEqual([true, false]);
    box.record(7).ok(COMMIT);
  });

  it.each(['true', 'git commit -q --allow-empty -m start'])('is new once it was fixed, after `%s`', (start) => {
    const box = unpublished().record(6, CLAIMS_2);
    box.ok(`${start} && adr-guard init`);
    box.record(6).ok(COMMIT);
    expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  });

  it('does not block the first commit, where a newer one does', () => {
    const box = unpublished().record(6, CLAIMS_2);
    expect(box.ok('adr-guard init > /dev/null && git ls-files && git for-each-ref')).toBe('');
    expect(box.record(7, NEW_FAULT).fails(COMMIT)).toContain('ADR-0003');
    box.record(7).ok(`${COMMIT} && ${COMMIT} --allow-empty && ${PUSH}`);
  });

  it('passes when git has pruned what init noted of it', () => {
    const box = unpublished().record(6, CLAIMS_2);
    expect(box.ok(`adr-guard init && ${COMMIT} && git prune && ${PUSH}`)).toContain('may be older than the hooks');
  });
});

it.each([
  ['the note of init', {}, 'true'],
  ["husky's files", { 'package.json': '{}' }, 'rm .git/adr-guard-installed'],
])('blocks the default branch for a published fault that is newer by %s', (_, files, forget) => {
  const box = repository({ ...cleanLog(), ...files });
  box.ok(`git branch topic && adr-guard init && ${COMMIT} --allow-empty && git push -q && ${forget}`);
  box.ok('git checkout -q topic && sleep 1');
  box.record(6, CLAIMS_2).save().ok('git push -q --no-verify origin topic && git checkout -q main');
  expect(box.fails('git merge -q --no-ff topic && git push -q')).toMatch(/^error.*stale-status/m);
});

it('blocks a first commit that skipped the hooks', () => {
  const box = new Sandbox();
  box.ok('git init -q . && git init -q --bare ../new.git && adr-guard init');
  expect(box.record(6, CLAIMS_2).save().fails(PUSH)).toContain('every commit of main is newer than the hooks');
});

it('goes by the age of hooks that were written by hand', () => {
  const box = withOldFault().installHooks();
  expect(box.ok(hookFor('main'))).toContain('may be older than the hooks');
  box.record(7, NEW_FAULT).ok(`sleep 1 && ${COMMIT} --no-verify`);
  expect(box.fails(PUSH)).toMatch(/^error.*ADR-0003/m);
});

it.each([
  ['husky', { 'package.json': '{}' }],
  ['lefthook', { 'lefthook.yml': '' }],
  ['pre-commit', { '.pre-commit-config.yaml': 'repos: []\n' }],
  ['prek', { 'prek.toml': '' }],
])("tells old from new in a teammate's clone by the tracked files of %s", (_, files) => {
  const box = withOldFault(files);
  box.run('adr-guard init');
  box.save().record(7, NEW_FAULT).save();
  const inClone = (command) => `cd ../clone && ${command}`;
  box.ok(`git clone -q . ../clone && ${inClone('git remote remove origin')}`);
  for (const setUp of ['true', 'adr-guard init > /dev/null']) {
    box.run(inClone(setUp));
    expect(box.ok(inClone(hookFor('main~')))).toBe('');
    expect(box.fails(inClone(hookFor('main')))).toMatch(/^error.*ADR-0003/m);
  }
});

it('lets a squash bring in the faults of its branch, as a merge does, and no others', () => {
  const box = guardedRepository();
  box.ok('git checkout -qb topic');
  box.record(6, CLAIMS_2).save().save().ok('git checkout -q main && git merge -q --squash topic');
  expect(box.record(7, NEW_FAULT).fails(COMMIT)).toContain('ADR-0003');
  expect(box.record(7).ok(COMMIT)).toBe('');
  expect(box.fails('git push -q')).toContain('stale-status');
});
