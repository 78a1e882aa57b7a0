import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DOCUMENTED, filledIn, PROGRAMS } from './support/documented.js';
import { PROJECT } from './support/sandbox.js';

// `test/managers/shells.test.ts` pastes the same commands into real shells.

/** bash, zsh, PowerShell and cmd all pass these on as they are. */
const PLAIN_WORD = /^(?!--$|[@=]|-\w+[.:])[\w./:@+=-]+$/;
/** Between double quotes, one of them would expand these, or take the closing quote for text. */
const QUOTED_WORD = /^"[^"$`!%]+(?<!\\)"$/;

/** The page may use one of these, if it also has the form for Windows PowerShell 5.1. */
const WITH_A_VARIANT = {
  '&&': (command) => command.replaceAll(' &&', ';'),
  '>': (command) => `cmd /c "${command}"`,
};

function unportableWords(command, page = '') {
  const [program, ...words] = filledIn(command).match(/(?:"[^"]*"|\S)+/g);
  const hasVariant = (word) =>
    Object.hasOwn(WITH_A_VARIANT, word) && page.includes(`\`${WITH_A_VARIANT[word](command)}\``);
  return [
    ...(PROGRAMS.includes(program) ? [] : [program]),
    ...words.filter((word) => !PLAIN_WORD.test(word) && !QUOTED_WORD.test(word) && !hasVariant(word)),
  ];
}

it.each([
  ['adr-guard init # once', ['#']],
  ['printf x', ['printf']],
  ["adr-guard new 'Queues'", ["'Queues'"]],
  ['npm ci && npm test', ['&&']],
  ['npm install \\', ['\\']],
  ['git show $(pwd) "$HOME" HEAD^', ['$(pwd)', '"$HOME"', 'HEAD^']],
  ['adr-guard for src/*.ts a,b', ['src/*.ts', 'a,b']],
  ['npm run bench -- [--compare]', ['--', '[--compare]']],
  ['DEBUG=1 adr-guard verify', ['DEBUG=1']],
  ['adr-guard brief > a.md', ['>']],
  ['npx --no "--" adr-guard for "src/*.ts" <path>', []],
])('finds in `%s` what some shell would misread', (command, words) => {
  expect(unportableWords(command)).toEqual(words);
});

it('documents only commands that bash, zsh, PowerShell and cmd read alike, or gives a variant', () => {
  expect(DOCUMENTED.map(({ command }) => command)).toContain('npx --no adr-guard init');
  const variants = DOCUMENTED.map(({ command }) => command.includes(' && ') && WITH_A_VARIANT['&&'](command));
  const faults = DOCUMENTED.filter(({ command }) => !variants.includes(command)).flatMap(({ page, text, command }) =>
    unportableWords(command, text).map((word) => `${page}: ${word} in \`${command}\``),
  );
  expect(faults).toEqual([]);
});

it('has npm scripts that cmd runs too', () => {
  const { scripts } = JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8'));
  const commands = Object.values(scripts).flatMap((script) => script.split(' && '));
  expect(commands.flatMap((command) => unportableWords(command.replace(/^(?:biome|tsc|vitest) /, 'npx ')))).toEqual([]);
});
