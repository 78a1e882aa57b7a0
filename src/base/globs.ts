import { matchesGlob } from './linear.js';

/** The part in front of the first wildcard. */
export function fixedPart(glob: string): string {
  return glob.replace(/^\.?\//, '').replace(/[*?{[].*/s, '');
}

/** Most paths are told by the fixed part, with no pattern compiled. */
export function isUnderGlob(glob: string, path: string): boolean {
  const fixed = glob.includes('/') ? fixedPart(glob).replace(/\/$/, '') : '';
  return path.startsWith(fixed) && matchesGlob(glob, path);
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
