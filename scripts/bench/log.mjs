import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { base, env } from './measure.mjs';

let seed = 7;
function random(bound) {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return (seed >>> 8) % bound;
}
const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo'.split(' ');
// The reader tells English by its small words.
const SMALL_WORDS = 'the of and to with for that is'.split(' ');
const word = (_, place) =>
  place % 4 === 3
    ? SMALL_WORDS[random(SMALL_WORDS.length)]
    : Array.from({ length: 2 + random(3) }, () => SYLLABLES[random(SYLLABLES.length)]).join('');
export const words = (count) => Array.from({ length: count }, word).join(' ');
const prose = (sentences) => Array.from({ length: sentences }, () => `The ${words(15)}.`).join(' ');
const id = (number) => String(number).padStart(5, '0');
export const path = (number) => `adr/${id(number)}-decision.md`;

/** About 4 KB with two links. Every tenth supersedes the one before it. adrkit needs the front matter, and reads nothing else. */
export function record(number, size) {
  const link = (to) => `[ADR-${id(to)}](${id(to)}-decision.md)`;
  const [isRetired, retires] = [number % 10 === 9 && number < size, number % 10 === 0];
  const title = `Adopt ${words(5)}`;
  const fields = [
    `id: "${id(number)}"`,
    `title: ${title}`,
    `status: ${isRetired ? 'superseded' : 'accepted'}`,
    'date: 2025-03-09',
    'deciders: ["@platform"]',
    ...(isRetired ? [`supersededBy: "${id(number + 1)}"`] : []),
    ...(retires ? [`supersedes: ["${id(number - 1)}"]`] : []),
  ];
  const sections = {
    Context: `${prose(7)}\n\n${prose(6)}\n\n- ${link(1 + random(size))}\n- ${link(1 + random(size))}`,
    Decision: `${prose(7)}\n\n${prose(6)}${retires ? ` This ADR supersedes ADR-${id(number - 1)}.` : ''}`,
    Consequences: `${prose(7)}\n\n${prose(7)}`,
  };
  const body = Object.entries(sections).map(([name, text]) => `## ${name}\n\n${text}\n`);
  return `---\n${fields.join('\n')}\n---\n\n# ${number}. ${title}\n\n${body.join('\n')}`;
}

/** A new repository with so many records, staged. */
export function stagedLog(name, size) {
  const cwd = join(base, `${name}-${size}`);
  const git = (args, input) =>
    execFileSync('git', args.split(' '), { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 }).trim();
  const append = (file, text) => appendFileSync(join(cwd, file), text);
  mkdirSync(join(cwd, 'adr'), { recursive: true });
  for (let number = 1; number <= size; number++) writeFileSync(join(cwd, path(number)), record(number, size));
  git('init -q -b main');
  git('add -A');
  return {
    cwd,
    git,
    append,
    stage(file, text) {
      append(file, text);
      git(`add ${file}`);
    },
    commit() {
      git('commit -qm change --allow-empty');
      git('repack -qd');
    },
  };
}
