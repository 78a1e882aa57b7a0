import { expect, it } from 'vitest';
import { fromConda, fromNpm, online } from '../support/programs.js';
import { CLAIMS_2 } from '../support/records.js';
import { BIN, COMMIT } from '../support/sandbox.js';

it.each([
  ['husky', {}, () => []],
  ['lefthook', { 'lefthook.yml': '' }, () => [fromNpm('lefthook')]],
  ['pre-commit', { '.pre-commit-config.yaml': 'repos: []\n' }, () => [fromConda('pre-commit')]],
  ['prek', { 'prek.toml': '' }, () => [fromNpm('@j178/prek')]],
])('a first push through %s is blocked by a new fault, and not by an old one', (_, files, folders) => {
  const box = online(files, ...folders());
  box.script('../bin/adr-guard', `exec node "${BIN}" "$@"`);
  box.record(6, CLAIMS_2).save().ok('git remote remove origin && git init -q --bare ../new.git');
  box.ok(`adr-guard init && ${COMMIT}`);
  box.record(7, { context: 'This ADR supersedes ADR-0003.' }).save();
  expect(box.fails('git push -q ../new.git main')).toContain('ADR-0003');
  box.record(7).ok(`${COMMIT} && git push -q ../new.git main`);
});
