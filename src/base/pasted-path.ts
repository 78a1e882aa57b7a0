import { LazyPattern } from './lazy-pattern.js';

// Quotes paths in the commands that we suggest. The quoting must work in bash, zsh, PowerShell and cmd, because the
// process that prints the command (on a server, for example) cannot know the user's shell.

const WORD = String.raw`\p{L}\p{M}\p{N}_./`;
const NEEDS_NO_QUOTES = new LazyPattern(`^[${WORD}][${WORD}:=@+-]*$`, 'u');
const SAFE_START = new LazyPattern(`^[${WORD}]`, 'u');
const HEX_ESCAPED = String.raw`"\x00-\x1f\x7f`;
/** Characters that are safe only in single quotes. PowerShell treats curly double quotes like straight ones. */
const NEEDS_SINGLE_QUOTES = String.raw`!\x60\\\u201c-\u201e`;
/** Characters that at least one of the shells interprets even inside double quotes. */
const SPECIAL_IN_DOUBLE_QUOTES = new LazyPattern(`[$%${NEEDS_SINGLE_QUOTES}${HEX_ESCAPED}]`);
const PIECES = new LazyPattern(
  [
    `(?<plain>[${WORD}]+)`,
    `(?<coded>[${HEX_ESCAPED}])`,
    `(?<single>(?:[${NEEDS_SINGLE_QUOTES}]|[$](?![${WORD}]|$))+)`,
    `(?:[^$${WORD}${NEEDS_SINGLE_QUOTES}${HEX_ESCAPED}]|[$](?=[${WORD}]|$))+`,
  ].join('|'),
  'gu',
);

/**
 * Quotes one run of special characters. Quoting each run separately keeps `$` and `%` apart from the name after them,
 * so no variable is expanded. Two forms are not portable: cmd keeps single quotes as text, and only bash and zsh read
 * `$'\xNN'` (used for characters that Windows forbids in names). Even then, no shell runs a piece as a command.
 */
function quotePiece({ 0: piece, groups }: RegExpMatchArray): string {
  if (groups?.coded) return `$'\\x${piece.charCodeAt(0).toString(16).padStart(2, '0')}'`;
  return groups?.plain ? piece : groups?.single ? `'${piece}'` : `"${piece}"`;
}

/** Quotes a `/`-separated path as one argument of a command that a person will paste into any shell. */
export function pastedPath(path: string): string {
  if (NEEDS_NO_QUOTES.test(path)) return path;
  if (path.startsWith('-')) return pastedPath(`./${path}`);
  if (!SPECIAL_IN_DOUBLE_QUOTES.test(path)) return `"${path}"`;
  // PowerShell joins adjacent pieces into one argument only if the first piece is unquoted.
  const text = SAFE_START.test(path) ? path : `./${path}`;
  return Array.from(text.matchAll(PIECES.for(text)), quotePiece).join('');
}
