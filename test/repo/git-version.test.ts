import { delimiter } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkVersion } from '../../src/repo/git/version.js';
import { CLAIMS_2, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

it.each(['2.28.0', '2.28.0.rc1', '2.34.1', '2.39.5 (Apple Git-154)', '2.100.0.windows.1', '3.0', 'unknown'])(
  'takes git %s',
  (version) => {
    expect(() => checkVersion(`git version ${version}\n`, 'git')).not.toThrow();
  },
);

it.each([
  ['2.27.0.windows.1', '2.27.0'],
  ['2.9.5', '2.9.5'],
  ['1.8.3.1', '1.8.3'],
])('refuses git %s by its version', (printed, version) => {
  expect(() => checkVersion(`git version ${printed}\n`, 'git')).toThrow(
    `git ${version} is too old: adr-guard needs git 2.28 or later`,
  );
});

it('does not ask for the version at a commit that passes', () => {
  const box = guardedRepository().record(6);
  box.ok(COMMIT);
  const traced = box.record(7).ok('git add -A && GIT_TRACE="$PWD/../trace" git commit -qm change && cat ../trace');
  expect(traced).toContain('git diff-index');
  expect(traced).not.toContain('git version');
});

it('takes no revision for an option', () => {
  expect(repository().fails('adr-guard verify --rev=--all', 2)).toContain('--all');
});

it('gives the same answers whatever `log.diffMerges` says', () => {
  const box = repository().write({ 'notes.md': `See [it](${pathOf(2)}).\n` });
  box.save().ok(`git switch -qc side && git mv ${pathOf(2)} docs/adr/0002-poll.md && git commit -qm move`);
  box.ok('git switch -q main');
  box.record(6, CLAIMS_2).save().ok('git merge -q --no-edit side');
  const answers = () => ['verify --drift', 'renumber 2 9 --dry-run', 'changes --base origin/main'].map(box.json, box);
  const usual = answers();
  expect(JSON.stringify(usual[0])).toContain('0002-poll.md');
  for (const value of ['off', 'first-parent', 'separate', 'combined', 'dense-combined']) {
    box.ok(`git config log.diffMerges ${value}`);
    expect(answers()).toEqual(usual);
  }
});

describe.runIf(process.env.OLD_GIT)('with the folder of git 2.26 or 2.27 in $OLD_GIT', () => {
  it('every command and hook refuses it by name, and the hooks can still be removed', () => {
    const box = repository();
    box.ok('adr-guard init');
    box.record(6).ok(COMMIT);
    box.env.PATH = [process.env.OLD_GIT, box.env.PATH].join(delimiter);
    const refusal = /^error: git [\d.]+ is too old: adr-guard needs git 2\.28 or later/;
    for (const command of ['init', 'doctor', 'list', 'verify', 'new "Queue outgoing mail"'])
      expect(box.fails(`adr-guard ${command}`, 2)).toMatch(refusal);
    for (const command of ['install-husky', 'install-launcher'])
      expect(box.ok(`adr-guard ${command}`)).toMatch(/^note: .* is too old[^\n]*\n$/);
    expect(box.write({ 'a.ts': '' }).fails(COMMIT)).toMatch(refusal);
    expect(box.fails('git push -q')).toMatch(refusal);
    box.ok(`adr-guard init --uninstall && ${COMMIT}`);
  });
});
