import { memoize, unique } from './collections.js';
import { LIMITS } from './limits.js';

// The glob matcher. Globs come from untrusted records and configs, so matching never backtracks: it takes the glob one
// part at a time, and keeps every offset in the path at which the parts so far can end.

/** Matches one part of a glob: maps the offsets where it may start to the offsets where it ends. Both are sorted. */
type GlobStep = (path: string, starts: readonly number[]) => readonly number[];

const text =
  (literal: string): GlobStep =>
  (path, starts) =>
    starts.filter((at) => path.startsWith(literal, at)).map((at) => at + literal.length);

const anyTextBut =
  (stop?: string): GlobStep =>
  (path, starts) => {
    const ends: number[] = [];
    for (let at of starts)
      if (at > (ends.at(-1) ?? -1))
        do ends.push(at);
        while (at < path.length && path[at++] !== stop);
    return ends;
  };

/** Matches one character of a class such as `[a-z]`. An invalid class, such as `[user-id]`, matches nothing. */
function oneOf(set: string): GlobStep {
  try {
    const member = new RegExp(set, 'uy');
    return (path, starts) =>
      unique(starts.flatMap((at) => (Object.assign(member, { lastIndex: at }).test(path) ? member.lastIndex : [])));
  } catch {
    return () => [];
  }
}

const either =
  (...choices: GlobStep[]): GlobStep =>
  (path, starts) =>
    unique(choices.flatMap((choice) => choice(path, starts))).sort((a, b) => a - b);

const inOrder =
  (...steps: GlobStep[]): GlobStep =>
  (path, starts) =>
    steps.reduce((places, step) => (places.length ? step(path, places) : places), starts);

/** One part of a glob: a wildcard, braces (nested at most once), a character class, an escape, or literal text. */
const PART = /\*{2,}\/?|\{(?:[^{}]|\{[^{}]*\})*\}|\[(?!\.{3})[^[\]/\\]+\]|\\\W|[^*?[{\\]+|./gs;

function stepOf(part: string): GlobStep {
  if (part === '?') return oneOf('[^/]');
  if (part === '*') return anyTextBut('/');
  if (part[0] === '*') return part.endsWith('/') ? either(text(''), inOrder(anyTextBut(), text('/'))) : anyTextBut();
  if (part.length === 1) return text(part);
  if (part[0] === '\\') return text(part.slice(1));
  // Also match the brackets literally, since web frameworks give folders names such as `[id]`.
  if (part[0] === '[') return either(oneOf(`(?!/)${part.replace('[!', '[^')}`), text(part));
  if (part[0] !== '{') return text(part);
  const inner = part.slice(1, -1);
  if (/^\w\.\.\w$/.test(inner)) return oneOf(`[${inner.replace('..', '-')}]`);
  const choices = inner.split(/,(?![^{}]*\})/).map((choice) => parse(choice.trim()));
  return choices.length > 1 ? either(...choices) : inOrder(text('{'), parse(inner), text('}'));
}

const parse = (glob: string): GlobStep => inOrder(...(glob.match(PART) ?? []).map(stepOf));

/** Compiles a glob to a function that tests a path. Unlike `isUnderGlob`, this does not limit the glob's length. */
export const globMatcher = memoize((glob: string): ((path: string) => boolean) => {
  const bare = `${!glob.includes('/') && glob.includes('*') ? '**/' : ''}${glob.replace(/^\.?\/|\/$/g, '')}`;
  const step = parse(bare);
  // Fast path: reject a path that lacks any literal part of the glob.
  const plain = bare.match(PART)?.filter((part) => !/^[*?[{\\]/.test(part)) ?? [];
  return (path) =>
    plain.every((part) => path.includes(part)) && step(path, [0]).some((end) => (path[end] ?? '/') === '/');
});

export function globFault(glob: string): string | undefined {
  return glob.length > LIMITS.patternChars
    ? `its glob ${glob} is longer than ${LIMITS.patternChars} characters`
    : undefined;
}

/** Returns the literal text before the glob's first wildcard. */
export function fixedPart(glob: string): string {
  return glob.replace(/^\.?\//, '').replace(/[*?{[].*/s, '');
}

/** True if the glob matches the path or a folder above it. A glob such as `*.sql` matches at any depth. */
export function isUnderGlob(glob: string, path: string): boolean {
  return !globFault(glob) && globMatcher(glob)(path);
}

/**
 * True if the path matches an including glob and no excluding glob (one that starts with `!`). If there is no including
 * glob, every path is included.
 */
export function isUnderGlobs(globs: readonly string[], path: string): boolean {
  const including = globs.filter((glob) => glob[0] !== '!');
  return (
    (!including.length || including.some((glob) => isUnderGlob(glob, path))) &&
    !globs.some((glob) => glob[0] === '!' && isUnderGlob(glob.slice(1), path))
  );
}

/** Returns the deepest folder that contains all matches of the glob. With no wildcard, returns the path itself. */
export function fixedPath(glob: string): string {
  const fixed = fixedPart(glob);
  return /[*?{[]/.test(glob) ? fixed.replace(/\/?[^/]*$/, '') : fixed.replace(/\/$/, '');
}

/** Expands the first pair of braces: `src/{a,b}/*` gives `src/a/*` and `src/b/*`. */
export function expandFirstBraces(glob: string): string[] {
  const [, before = '', choices, after = ''] = /^([^{}]*)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(glob) ?? [];
  return choices?.split(',').map((choice) => before + choice.trim() + after) ?? [glob];
}
