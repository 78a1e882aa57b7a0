import { memoize, unique } from './collections.js';
import { LIMITS } from './limits.js';

// Globs come from records and configs that nobody vouches for. So a match never backtracks: it takes the glob one part
// at a time, and keeps every place in the path that the parts so far can end at.

/** From the places where a part may start to those where it ends. Both are in order. */
type Step = (path: string, starts: readonly number[]) => readonly number[];

const text =
  (literal: string): Step =>
  (path, starts) =>
    starts.filter((at) => path.startsWith(literal, at)).map((at) => at + literal.length);

const anyTextBut =
  (stop?: string): Step =>
  (path, starts) => {
    const ends: number[] = [];
    for (let at of starts)
      if (at > (ends.at(-1) ?? -1))
        do ends.push(at);
        while (at < path.length && path[at++] !== stop);
    return ends;
  };

/** A set that is not valid, as in `[user-id]`, has no members. */
function oneOf(set: string): Step {
  try {
    const member = new RegExp(set, 'uy');
    return (path, starts) =>
      unique(starts.flatMap((at) => (Object.assign(member, { lastIndex: at }).test(path) ? member.lastIndex : [])));
  } catch {
    return () => [];
  }
}

const either =
  (...choices: Step[]): Step =>
  (path, starts) =>
    unique(choices.flatMap((choice) => choice(path, starts))).sort((a, b) => a - b);

const inOrder =
  (...steps: Step[]): Step =>
  (path, starts) =>
    steps.reduce((places, step) => (places.length ? step(path, places) : places), starts);

/** Wildcards, braces with one more level inside, a set, an escaped sign, or plain text. */
const PART = /\*{2,}\/?|\{(?:[^{}]|\{[^{}]*\})*\}|\[(?!\.{3})[^[\]/\\]+\]|\\\W|[^*?[{\\]+|./gs;

function stepOf(part: string): Step {
  if (part === '?') return oneOf('[^/]');
  if (part === '*') return anyTextBut('/');
  if (part[0] === '*') return part.endsWith('/') ? either(text(''), inOrder(anyTextBut(), text('/'))) : anyTextBut();
  if (part.length === 1) return text(part);
  if (part[0] === '\\') return text(part.slice(1));
  // `[id]` is also how web frameworks name a folder.
  if (part[0] === '[') return either(oneOf(`(?!/)${part.replace('[!', '[^')}`), text(part));
  if (part[0] !== '{') return text(part);
  const inner = part.slice(1, -1);
  if (/^\w\.\.\w$/.test(inner)) return oneOf(`[${inner.replace('..', '-')}]`);
  const choices = inner.split(/,(?![^{}]*\})/).map((choice) => parse(choice.trim()));
  return choices.length > 1 ? either(...choices) : inOrder(text('{'), parse(inner), text('}'));
}

const parse = (glob: string): Step => inOrder(...(glob.match(PART) ?? []).map(stepOf));

/** It has no limit on length, which `isUnderGlob` sets for the globs of records. */
export const globMatcher = memoize((glob: string): ((path: string) => boolean) => {
  const bare = `${!glob.includes('/') && glob.includes('*') ? '**/' : ''}${glob.replace(/^\.?\/|\/$/g, '')}`;
  const step = parse(bare);
  // Most paths are ruled out by the plain text that they lack.
  const plain = bare.match(PART)?.filter((part) => !/^[*?[{\\]/.test(part)) ?? [];
  return (path) =>
    plain.every((part) => path.includes(part)) && step(path, [0]).some((end) => (path[end] ?? '/') === '/');
});

export function globFault(glob: string): string | undefined {
  return glob.length > LIMITS.patternChars ? `its glob ${glob} cannot be read` : undefined;
}

/** The part in front of the first wildcard. */
export function fixedPart(glob: string): string {
  return glob.replace(/^\.?\//, '').replace(/[*?{[].*/s, '');
}

/** A glob that names a folder covers all that is in it, and one such as `*.sql` matches at any depth. */
export function isUnderGlob(glob: string, path: string): boolean {
  return !globFault(glob) && globMatcher(glob)(path);
}

/** Whether one of the globs takes the path in, and none that opens with `!` leaves it out. With none to take it in, all do. */
export function isUnderGlobs(globs: readonly string[], path: string): boolean {
  const taking = globs.filter((glob) => glob[0] !== '!');
  return (
    (!taking.length || taking.some((glob) => isUnderGlob(glob, path))) &&
    !globs.some((glob) => glob[0] === '!' && isUnderGlob(glob.slice(1), path))
  );
}

/** The folder that holds all that the glob can match, or with no wildcard the path itself. */
export function fixedPath(glob: string): string {
  const fixed = fixedPart(glob);
  return /[*?{[]/.test(glob) ? fixed.replace(/\/?[^/]*$/, '') : fixed.replace(/\/$/, '');
}

/** One glob for each choice in its first pair of braces. */
export function choicesOf(glob: string): string[] {
  const [, before = '', choices, after = ''] = /^([^{}]*)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices?.split(',').map((choice) => before + choice.trim() + after) ?? [glob];
}
