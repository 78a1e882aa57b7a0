import { expect, it } from 'vitest';
import { scriptLines } from '../../src/install/our-lines.js';
import { CLAIMS_2, cleanLog } from '../support/records.js';
import { COMMIT, repository } from '../support/sandbox.js';

// test/managers has the cases that need lefthook, pre-commit or prek themselves.

function withOwnHook(files, hook = 'commit-msg') {
  const box = repository({ ...cleanLog(), ...files });
  box.script(`.git/hooks/${hook}`, 'echo x >> ../ran');
  return box;
}

const PACKAGE = { 'package.json': '{}' };

/** As earlier releases left it: husky is on, and its file calls the hook in .git/hooks. */
function withForwardedHook(hook) {
  const box = repository({ ...cleanLog(), ...PACKAGE });
  box.ok(`adr-guard init && touch .husky/${hook}`);
  box.script(`.git/hooks/${hook}`, 'echo x >> ../ran');
  const start = box.read(`.husky/${hook}`).replace('# adr-guard:end\n', '') || '# adr-guard:begin\n';
  return box.write({ [`.husky/${hook}`]: `${start}${scriptLines('earlier-hook').join('\n')}\n# adr-guard:end\n` });
}

it("refuses a lefthook config that names a hook of the team's", () => {
  const box = withOwnHook({ 'lefthook.yml': 'commit-msg:\n  jobs: [{ run: "true" }]\n' });
  expect(box.fails('adr-guard init', 2)).toContain('lefthook would replace .git/hooks/commit-msg');
  expect(box.ok('git status --porcelain')).toBe('');
  box.ok(`adr-guard init --manager git && ${COMMIT} --allow-empty && test -e ../ran`);
});

it.each([
  ['on a branch from before init', `${COMMIT} && git checkout -q old`],
  ['in a later worktree', `${COMMIT} && git worktree add -q ../other && cd ../other`],
  ["while husky's files are stashed", 'git stash -qu'],
])("keeps the team's hooks running %s", (_, command) => {
  const box = withOwnHook(PACKAGE, 'pre-commit');
  box.script('.git/hooks/pre-push', 'cat > ../refs');
  expect(box.ok('git branch old && adr-guard init')).toContain('checked through git hooks');
  box.ok(`${command} && rm -f ../ran && ${COMMIT} --allow-empty && git push -q origin HEAD:refs/heads/topic`);
  expect([box.read('../ran'), box.read('../refs')]).toEqual(['x\n', expect.stringContaining('refs/heads/topic')]);
});

it('guards such a clone from .git/hooks, and a fresh one through husky', () => {
  const box = withOwnHook(PACKAGE, 'p4-pre-submit');
  box.ok(`adr-guard init && ${COMMIT}`);
  expect(box.ok('adr-guard install-husky && ! git config core.hooksPath')).toBe('');
  expect(box.json('init').changes).toEqual([]);
  expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
  box.ok('git clone -q . ../mate && cd ../mate && adr-guard install-husky');
  expect(box.ok('cd ../mate && adr-guard doctor')).toContain('pre-push: runs through husky');
});

it("leaves a teammate's own hook running at an install, and `init` then gives both", () => {
  const box = repository({ ...cleanLog(), ...PACKAGE });
  box.ok(`adr-guard init && ${COMMIT} && git config --unset core.hooksPath`);
  box.script('.git/hooks/commit-msg', 'echo x >> ../ran');
  expect(box.ok(`adr-guard install-husky && ${COMMIT} --allow-empty`)).toContain('commit-msg in .git/hooks');
  box.ok(`adr-guard init && ${COMMIT} --allow-empty`);
  expect(box.read('../ran')).toBe('x\nx\n');
  expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
});

it.each(['pre-commit', 'commit-msg'])(
  'keeps the call to .git/hooks/%s of an earlier release, and takes it back',
  (hook) => {
    const box = withForwardedHook(hook);
    expect(box.json('init').changes).toEqual([]);
    box.ok(`${COMMIT} && adr-guard init --uninstall && ${COMMIT}`);
    expect([box.read('../ran'), box.has('.husky')]).toEqual(['x\nx\n', false]);
  },
);

it("leaves husky off at an install even where its files would call the team's hook", () => {
  const box = withForwardedHook('commit-msg');
  box.ok('git config --unset core.hooksPath && adr-guard install-husky && ! git config core.hooksPath');
});

it('goes on calling .git/hooks, once, where husky stays after --uninstall', () => {
  const box = withForwardedHook('pre-commit');
  box.ok('echo true > .husky/post-merge');
  box.ok(`adr-guard init --uninstall && ${COMMIT} && adr-guard init && ${COMMIT}`);
  expect(box.read('../ran')).toBe('x\nx\n');
});

it('gives .git/hooks back after an --uninstall that got no further than the files', () => {
  const box = withForwardedHook('commit-msg');
  box.ok(`rm .husky/*-* && adr-guard init --uninstall && ${COMMIT} --allow-empty && test -e ../ran`);
});
