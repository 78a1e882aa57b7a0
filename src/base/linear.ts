import { RE2JS } from 're2js';
import { memoize } from './collections.js';
import { causeOf } from './errors.js';
import { LIMITS } from './limits.js';

// Runs the regular expressions that records contain. They are untrusted, so they run on RE2, which never backtracks.

const MAX_INSTRUCTIONS = 5000;

/** Converts Python's `\Z` and `{,n}` to RE2's `\z` and `{0,n}`. */
function fromPython(pattern: string): string {
  return pattern.replace(/\\.|\{,(?=\d+\})/gs, (found) => (found === '\\Z' ? '\\z' : found === '{,' ? '{0,' : found));
}

/** Parts of RE2's error message that do not help the user: its prefix, and the `(?m)` that our flags add. */
const RE2_ERROR_NOISE = /^error parsing regexp: |(?<=`)\(\?m\)/g;

const compile = memoize((pattern: string): RE2JS | string => {
  if (pattern.length > LIMITS.patternChars) return `it is longer than ${LIMITS.patternChars} characters`;
  if (pattern.includes('\b')) return 'it contains a backspace, which is how JSON reads \\b; write \\\\b';
  if (/^\/.+\/[gim]{1,3}$/.test(pattern))
    return 'it is written between slashes; leave them out, and write (?i) in front to ignore case';
  try {
    const compiled = RE2JS.compile(fromPython(pattern), RE2JS.MULTILINE | RE2JS.LOOKBEHINDS);
    return compiled.programSize() > MAX_INSTRUCTIONS
      ? 'it is too large once its repeats are expanded; use smaller counts in {n,m}'
      : compiled;
  } catch (error) {
    return /\(\?[=!]|\(\?P=|\\[1-9]/.test(pattern)
      ? 'lookahead and backreferences are not supported, since they cannot run in linear time'
      : causeOf(error).replace(RE2_ERROR_NOISE, '');
  }
});

/** Returns the reason why the pattern cannot be run, or undefined if it can. */
export function patternFault(pattern: string): string | undefined {
  const compiled = compile(pattern);
  return typeof compiled === 'string' ? compiled : undefined;
}

export function matchesPattern(pattern: string, text: string): boolean {
  const compiled = compile(pattern);
  return typeof compiled !== 'string' && compiled.test(text);
}
