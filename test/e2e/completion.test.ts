import { expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

// `test/managers/completion.test.ts` presses Tab in real shells.

const [FILE_NAMES, NO_FILE_NAMES] = [':0', ':4'];

it.each([
  ['ver', ['verify', NO_FILE_NAMES]],
  ['comp', ['completion', NO_FILE_NAMES]],
  ['help ren', ['renumber', NO_FILE_NAMES]],
  ['verify --no', ['--no-cache', NO_FILE_NAMES]],
  ['graph --format ""', ['text', 'mermaid', 'dot', 'json', NO_FILE_NAMES]],
  ['verify --fix --rule stale-s', ['stale-status', NO_FILE_NAMES]],
  ['explain topic', ['topic-length', 'topic-question', NO_FILE_NAMES]],
  ['status 6 ""', ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded', NO_FILE_NAMES]],
  ['for src/a.ts ""', [FILE_NAMES]],
  ['site --out ""', [FILE_NAMES]],
  ['new ""', [NO_FILE_NAMES]],
])('completes `%s`, also outside a repository', (typed, offered) => {
  expect(new Sandbox().ok(`adr-guard complete -- ${typed}`).match(/^[^\t\n]+/gm)).toEqual(offered);
});

it('names the shells when it is asked for another', () => {
  expect(new Sandbox().fails('adr-guard completion tcsh', 2)).toContain('bash, zsh, fish, powershell');
});
