import { expect, it } from 'vitest';
import { isUnderGlob } from '../../src/base/globs.js';
import { ignoreMatcher } from '../../src/repo/config/ignore.js';
import { toSettings } from '../../src/repo/config/schema.js';

it.each([
  ['docs/*.md', 'docs/.hidden.md', true],
  ['docs/*.md', 'docs/old/a.md', false],
  ['docs/**/a.md', 'docs/a.md', true],
  ['docs/**.md', 'docs/old/a.md', true],
  ['docs/*/**', 'docs/a.md', false],
  ['./docs/old/', 'docs/old/a.md', true],
  ['docs/old', 'docs/older', false],
  ['docs/?.md', 'docs/😀.md', true],
  ['docs/a?b', 'docs/a/b', false],
  ['docs/{a,b/{c,d}}.md', 'docs/b/d.md', true],
  ['docs/{a}.md', 'docs/{a}.md', true],
  ['docs/v{1..3}', 'docs/v2/a.md', true],
  ['docs/[!0-9]*', 'docs/a.md', true],
  ['docs/[^0-9]*', 'docs/1.md', false],
  ['docs/a[!x]b', 'docs/a/b', false],
  ['app/[user-id]/*', 'app/[user-id]/page.tsx', true],
  ['app/[...slug]', 'app/s/page.tsx', false],
  ['app/\\[id\\]', 'app/[id]/page.tsx', true],
  ['app/(shop)/**', 'app/(shop)/page.tsx', true],
])('%s covers %s in a record and in `ignore` alike: %s', (glob, path, expected) => {
  expect([isUnderGlob(glob, path), ignoreMatcher([glob])(path)]).toEqual([expected, expected]);
});

it.each([
  [['drafts'], 'docs/drafts/a.md', true],
  [['drafts/'], 'docs/drafts/a.md', true],
  [['/drafts'], 'docs/drafts/a.md', false],
  [['old/**'], 'old', true],
  [['old/**'], 'docs/old/a.md', false],
  [['old', '!keep.md'], 'old/keep.md', false],
  [['!keep.md'], 'a.md', false],
])('`ignore` of %j covers %s: %s', (globs, path, expected) => {
  expect(ignoreMatcher(globs)(path)).toBe(expected);
});

it.each([
  [`${'*a'.repeat(100)}*b`, `b${'a'.repeat(250)}`],
  [`${'**/a/'.repeat(50)}b`, `a/bc/${'a/'.repeat(200)}c`],
  [`/${'{a,aa,}'.repeat(100)}b`, `${'a'.repeat(150)}cb`],
])('answers where backtracking would never end: %#', (glob, path) => {
  expect([isUnderGlob(glob, path), ignoreMatcher([glob])(path)]).toEqual([false, false]);
});

it.each([
  ['docs/adr/y[[:digit:]]*/**', '[0-9]'],
  ['docs/\\d*', '[0-9]'],
  ['src/f{1..10}.ts', '{{1..9},10}'],
  ['src/f{1..9..2}.ts', '{{1..9},10}'],
  ['docs/+(a|b)', '{a,b}'],
  ['docs/@(a)', '{a,b}'],
  ['docs/(a|b)/**', '{a,b}'],
  ['docs/[0-9]+.md', 'a repeat as *'],
  ['docs/!(a)', 'starts with !'],
  ['{a,{b,{c,d}}}', 'two levels'],
])('refuses %s in `ignore`, and says what to write', (glob, advice) => {
  const load = () => toSettings({ ignore: ['old', glob] }, 'config');
  expect(load).toThrow(`\`ignore[1]\` is \`${glob}\``);
  expect(load).toThrow(advice);
});

it.each([
  ['src/f{{1..9},10}.ts', 'src/f10.ts'],
  ['src/f{{1..9},10}.ts', 'src/f2.ts'],
  ['app/(shop)/**', 'app/(shop)/a.md'],
  ['*\\(copy\\).md', 'docs/a (copy).md'],
])('takes %s in `ignore`, which covers %s', (glob, path) => {
  expect(ignoreMatcher(toSettings({ ignore: [glob] }, 'config').ignore)(path)).toBe(true);
});
