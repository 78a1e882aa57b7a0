import { RE2JS } from 're2js';
import { memoize } from './collections.js';
import { causeOf } from './errors.js';
import { LIMITS } from './limits.js';

// Patterns from records. Nobody vouches for them, so they run on an engine that never backtracks.

const MOST_INSTRUCTIONS = 5000;

/** The two things that Python spells otherwise. */
function fromPython(pattern: string): string {
  return pattern.replace(/\\.|\{,(?=\d+\})/gs, (found) => (found === '\\Z' ? '\\z' : found === '{,' ? '{0,' : found));
}

const compile = memoize((pattern: string): RE2JS | string => {
  if (pattern.length > LIMITS.patternChars) return `it is longer than ${LIMITS.patternChars} characters`;
  if (pattern.includes('\b')) return 'it holds a backspace, which is what JSON makes of \\b; write \\\\b';
  if (/^\/.+\/[gim]{1,3}$/.test(pattern))
    return 'it is written between slashes; leave them out, and write (?i) in front to ignore case';
  try {
    const compiled = RE2JS.compile(fromPython(pattern), RE2JS.MULTILINE | RE2JS.LOOKBEHINDS);
    return compiled.programSize() > MOST_INSTRUCTIONS ? 'it repeats too much' : compiled;
  } catch (error) {
    return /\(\?[=!]|\(\?P=|\\[1-9]/.test(pattern)
      ? 'lookahead and backreferences cannot run in linear time'
      : causeOf(error).replace(/^error parsing regexp: |(?<=`)\(\?m\)/g, '');
  }
});

/** Why the pattern cannot be run. */
export function patternFault(pattern: string): string | undefined {
  const compiled = compile(pattern);
  return typeof compiled === 'string' ? compiled : undefined;
}

export function matchesPattern(pattern: string, text: string): boolean {
  const compiled = compile(pattern);
  return typeof compiled !== 'string' && compiled.test(text);
}
