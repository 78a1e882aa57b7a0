import { expect, it } from 'vitest';
import { checkOut, runAction } from '../support/action.js';
import { CLAIMS_2, cleanLog, nygard, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const idOf = (box, revision) => box.ok(`git rev-parse ${revision}`).trim();

/** main has an old fault in record 6. `topic` adds one in record 7, and `clean` none. */
function hosted() {
  const box = repository({ ...cleanLog(), [pathOf(6)]: nygard(6, CLAIMS_2) });
  box.ok('git checkout -qb topic');
  box.record(7, { context: 'This ADR supersedes ADR-0003.' }).save().save().ok('git checkout -qb clean main');
  box.record(8).save().ok('git checkout -q main');
  box.save().ok('git push -q origin main topic clean');
  return box;
}

/** Puts the branch, merged into main, at this ref of the server, and checks that out. */
function mergeTo(box, branch, ref) {
  box.ok(`git checkout -q --detach origin/main && git merge -q --no-ff ${branch} && git push -qf origin HEAD:${ref}`);
  checkOut(box, ref);
  return ref;
}

const EVENTS = {
  pull_request: (box, branch) => ({ ref: mergeTo(box, branch, 'refs/pull/1/merge'), baseRef: 'main' }),
  pull_request_target(box, branch) {
    checkOut(box, 'main');
    return { baseRef: 'main', event: { pull_request: { head: { sha: idOf(box, branch) } } } };
  },
  merge_group: (box, branch) => ({
    ref: mergeTo(box, branch, 'refs/heads/gh-readonly-queue/main/pr-1'),
    event: { merge_group: { base_sha: idOf(box, 'main') } },
  }),
  push: (box, branch) => ({
    event: { before: idOf(box, 'origin/main') },
    ref: mergeTo(box, branch, 'refs/heads/main'),
  }),
  pull_request_review: (box, branch) => ({
    ref: mergeTo(box, branch, 'refs/pull/1/merge'),
    event: { pull_request: { base: { ref: 'main' } }, repository: { default_branch: 'gone' } },
  }),
  'push to the branch that `base` names': (box, branch) => ({ ...EVENTS.push(box, branch), inputs: { base: 'main' } }),
  'push with a tag for its `base`'(box, branch) {
    box.ok('git push -q origin main:refs/tags/v1');
    checkOut(box, branch);
    return { inputs: { base: 'v1' } };
  },
  'push of a new branch'(box, branch) {
    checkOut(box, branch);
    return { ref: `refs/heads/${branch}`, event: { before: '0'.repeat(40) } };
  },
};

it.each(Object.keys(EVENTS))('fails a %s for what it adds, from a shallow checkout', (name) => {
  const box = hosted();
  const [clean, faulty] = ['clean', 'topic'].map((branch) =>
    runAction(box, { name: name.split(' ')[0], ...EVENTS[name](box, branch) }),
  );
  expect([clean.status, clean.errors, faulty.status, faulty.errors], faulty.output).toEqual([0, [], 1, [pathOf(7)]]);
  expect([clean.summary, faulty.summary]).toEqual([
    expect.stringMatching(/adr-guard passed[\s\S]*older finding/),
    expect.stringMatching(/adr-guard failed[\s\S]*stale-status.*0007/),
  ]);
});

it.each([
  ['the first push', { name: 'push', event: { before: '0'.repeat(40) } }],
  ['a push over a commit that is gone', { name: 'push', event: { before: '1'.repeat(40) } }],
  ['a schedule', { name: 'schedule' }],
  ['a base of none', { name: 'pull_request', baseRef: 'main', inputs: { base: 'none', dirs: ' docs/adr \n' } }],
])('judges the whole log on %s', (_, run) => {
  const box = hosted();
  checkOut(box, 'main');
  expect(runAction(box, run).errors).toEqual([pathOf(6)]);
});

it('fetches the records that a filtered checkout lacks', () => {
  const box = repository().record(3, CLAIMS_2).save();
  box.ok('git push -q origin main:topic && git -C ../origin.git config uploadpack.allowFilter true');
  checkOut(box, '--filter=blob:none topic');
  expect(runAction(box, { name: 'pull_request', baseRef: 'main' }).errors).toEqual([pathOf(3)]);
});

it('takes no input or branch name for shell or for a flag', () => {
  const box = hosted();
  const odd = '$(>ran)`>ran`';
  box.ok(`git push -q origin 'main:refs/heads/${odd}'`);
  checkOut(box, 'clean');
  const statusOf = (run) => runAction(box, { name: 'pull_request', baseRef: 'main', ...run }).status;
  expect([{ baseRef: odd }, { inputs: { base: odd } }].map(statusOf)).toEqual([0, 0]);
  const inputs = [{ dirs: odd }, { strict: odd }, { dirs: '--fix' }, { base: '--fix' }, { base: '"; touch ran; "' }];
  expect(inputs.map((given) => statusOf({ inputs: given }))).toEqual([2, 2, 2, 2, 2]);
  expect(box.has('../runner/ran')).toBe(false);
});

it('says that the branch loosens its config, and keeps its words as text in the summary', () => {
  const box = repository();
  box.ok('git checkout -qb topic');
  box
    .configure({ ignore: ['<img src=x>\n\n# big'] })
    .record(6, { status: 'Acceptd' })
    .save()
    .ok('git push -q origin topic');
  checkOut(box, 'topic');
  const { status, output, summary } = runAction(box, { name: 'pull_request', baseRef: 'main' });
  expect([status, output]).toEqual([0, expect.stringContaining('::notice::this branch loosens adr-guard.config.json')]);
  expect(summary).toContain('&#60;img src=x&#62;');
  const [findings, changes] = summary.split('### Decision records');
  expect(findings.trim()).not.toContain('\n\n');
  expect(changes).toMatch(/\*\*ADR-0006\*\*.*\n {2}- added, Acceptd/);
  expect(runAction(box, { name: 'pull_request', baseRef: 'main', inputs: { strict: 'true' } }).status).toBe(1);
});

it('does not blame a branch for what the base has tightened since', () => {
  const box = repository();
  box.ok('git branch topic');
  box
    .configure({ rules: { 'status-regression': 'error' } })
    .save()
    .ok('git checkout -q topic');
  expect(box.json('verify --base main').notes).toEqual([]);
});

it.each([
  [{ dirs: ['docs/adr', 'app/adr'], defaultBranch: 'main' }, []],
  [{ dirs: ['docs/adr'] }, ['the change to `dirs` leaves out 1 record, such as app/adr/0001-own.md']],
  [{ defaultBranch: 'topic' }, ['`defaultBranch` is no longer origin/main']],
])('says of %j only what it loses', (config, changes) => {
  const box = repository({ ...cleanLog(), 'app/adr/0001-own.md': nygard(1) });
  box.ok('git checkout -qb topic');
  expect(box.configure(config).json('verify --base main').notes).toEqual(
    changes.map((change) => `this branch loosens adr-guard.config.json: ${change}`),
  );
});
