import { delimiter, join, relative } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { shellWord } from '../src/base/escape.js';
import { gitProgram } from '../src/repo/git/program.js';
import { Sandbox } from './support/sandbox.js';

it('takes git on Windows from an absolute folder of Path, also a quoted one, and never from the working folder', () => {
  const box = new Sandbox().write({ 'Git/git.exe': '' });
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => vi.restoreAllMocks());
  const Path = [relative('.', join(box.root, 'Git')), `"${join(box.root, 'Git')}"`].join(delimiter);
  expect(gitProgram(box.root, { Path })).toBe(join(box.root, 'Git/git.exe'));
});

it.each([
  ['docs/0002-mail.md', 'docs/0002-mail.md'],
  ["docs/2 Ann's (old) mail.md", `"docs/2 Ann's (old) mail.md"`],
  ["$(it's) `here`!", "'$(it'\\''s) `here`!'"],
])('quotes %j so that a shell reads it back', (text, quoted) => {
  expect(shellWord(text)).toBe(quoted);
  expect(new Sandbox().ok(`printf %s ${quoted}`)).toBe(text);
});
