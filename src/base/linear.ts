import { RE2JS } from 're2js';
import { memoize } from './collections.js';
import { causeOf } from './errors.js';
import { LIMITS } from './limits.js';
import { escapeRegExp } from './patterns.js';

// Patterns and globs from records. Nobody vouches for them, so they run on an engine that never backtracks.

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

const WILDCARDS: Record<string, string> = { '*': '[^/]*', '?': '[^/]' };

function globSource(glob: string): string {
  return glob.replace(/\*{2,}\/?|\{[^{}]*,[^{}]*\}|\[!?[\w-]+\]|./gs, (part) => {
    if (part.length === 1) return WILDCARDS[part] ?? escapeRegExp(part);
    if (part[0] === '*') return part.endsWith('/') ? '(?:.*/)?' : '.*';
    // `[id]` is also how web frameworks name a folder.
    if (part[0] === '[') return `(?:${part.replace('[!', '[^/')}|${escapeRegExp(part)})`;
    const choices = part.slice(1, -1).split(',');
    return `(?:${choices.map((choice) => globSource(choice.trim())).join('|')})`;
  });
}

const compileGlob = memoize((glob: string): RE2JS | undefined => {
  const bare = glob.replace(/^\.?\/|\/$/g, '');
  const anyDepth = !glob.includes('/') && glob.includes('*') ? '(?:.*/)?' : '';
  try {
    return RE2JS.compile(`${anyDepth}${globSource(bare)}(?:/.*)?`, RE2JS.DOTALL);
  } catch {
    return undefined;
  }
});

export function globFault(glob: string): string | undefined {
  return glob.length <= LIMITS.patternChars && compileGlob(glob) ? undefined : `its glob ${glob} cannot be read`;
}

/** A glob that names a folder covers all that is in it, and one such as `*.sql` matches at any depth. */
export function matchesGlob(glob: string, path: string): boolean {
  return glob.length <= LIMITS.patternChars && (compileGlob(glob)?.testExact(path) ?? false);
}
