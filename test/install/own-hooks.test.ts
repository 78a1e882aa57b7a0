import { expect, it } from 'vitest';
import { CLAIMS_2, cleanLog } from '../support/records.js';
import { COMMIT, repository } from '../support/sandbox.js';

// test/managers has the cases that need lefthook, pre-commit or prek themselves.

function withOwnHook(files, hook = 'commit-msg') {
  const box = repository({ ...cleanLog(), ...files });
  box.script(`.git/hooks/${hook}`, 'echo x >> ../ran');
  return box;
}

const PACKAGE = { 'package.json': '{}' };

it("refuses a lefthook config that names a hook of the team's", () => {
  const box = withOwnHook({ 'lefthook.yml': 'commit-msg:\n  jobs: [{ run: "true" }]\n' });
  expect(box.fails('adr-guard init', 2)).toContain('lefthook would put .git/hooks/commit-msg out of use');
  expect(box.ok('git status --porcelain')).toBe('');
  box.ok(`adr-guard init --manager git && ${COMMIT} --allow-empty && test -e ../ran`);
});

it.each([
  ['a hook that husky does not pass on', 'p4-pre-submit', 'true'],
  ['another worktree', 'commit-msg', 'git worktree add -q ../other'],
])('refuses husky where it would silence %s', (_, hook, command) => {
  const box = withOwnHook(PACKAGE, hook);
  expect(box.fails(`${command} && adr-guard init`, 2)).toContain('out of use');
  expect(box.run('git config core.hooksPath').stdout).toBe('');
});

it("leaves a teammate's own hook running at an install, and `init` then gives both", () => {
  const box = repository({ ...cleanLog(), ...PACKAGE });
  box.ok(`adr-guard init && ${COMMIT} && git config --unset core.hooksPath`);
  box.script('.git/hooks/commit-msg', 'echo x >> ../ran');
  expect(box.ok(`adr-guard install-husky && ${COMMIT} --allow-empty`)).toContain('commit-msg in .git/hooks');
  box.ok(`adr-guard init && ${COMMIT}`);
  expect(box.read('../ran')).toBe('x\nx\n');
  expect(box.record(6, CLAIMS_2).fails(COMMIT)).toContain('stale-status');
});

it('goes on calling .git/hooks, once, where husky stays after --uninstall', () => {
  const box = withOwnHook(PACKAGE, 'pre-commit');
  box.ok('adr-guard init && echo true > .husky/post-merge');
  box.ok(`adr-guard init --uninstall && ${COMMIT} && adr-guard init && ${COMMIT}`);
  expect(box.read('../ran')).toBe('x\nx\n');
});

it('gives .git/hooks back after an --uninstall that got no further than the files', () => {
  const box = withOwnHook(PACKAGE);
  box.ok(`adr-guard init && rm .husky/*-* && adr-guard init --uninstall && ${COMMIT} --allow-empty && test -e ../ran`);
});
