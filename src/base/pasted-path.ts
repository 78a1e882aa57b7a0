import { LazyPattern } from './lazy-pattern.js';

// A remedy is pasted into bash, zsh, PowerShell or cmd, and whoever prints it, such as a server, cannot know which.

const WORD = String.raw`\p{L}\p{M}\p{N}_./`;
const PLAIN = new LazyPattern(`^[${WORD}][${WORD}:=@+-]*$`, 'u');
const PLAIN_START = new LazyPattern(`^[${WORD}]`, 'u');
const CODED = String.raw`"\x00-\x1f\x7f`;
/** PowerShell takes curly quotes for straight ones. */
const ONLY_IN_SINGLE = String.raw`!\x60\\\u201c-\u201e`;
/** One of the shells acts on these even in double quotes. */
const ACTIVE = new LazyPattern(`[$%${ONLY_IN_SINGLE}${CODED}]`);
const PIECES = new LazyPattern(
  [
    `(?<plain>[${WORD}]+)`,
    `(?<coded>[${CODED}])`,
    `(?<single>(?:[${ONLY_IN_SINGLE}]|[$](?![${WORD}]|$))+)`,
    `(?:[^$${WORD}${ONLY_IN_SINGLE}${CODED}]|[$](?=[${WORD}]|$))+`,
  ].join('|'),
  'gu',
);

/**
 * Quoting each run of marks on its own parts `$` and `%` from the name that follows them. cmd keeps single quotes, and
 * only bash and zsh read a code, which stands for what no name on Windows holds. Even so, none takes a piece for a command.
 */
function quotePiece({ 0: piece, groups }: RegExpMatchArray): string {
  if (groups?.coded) return `$'\\x${piece.charCodeAt(0).toString(16).padStart(2, '0')}'`;
  return groups?.plain ? piece : groups?.single ? `'${piece}'` : `"${piece}"`;
}

/** A path with `/` as one argument of a command that a person will paste. */
export function pastedPath(path: string): string {
  if (PLAIN.test(path)) return path;
  if (path.startsWith('-')) return pastedPath(`./${path}`);
  if (!ACTIVE.test(path)) return `"${path}"`;
  // PowerShell joins the pieces only if the first has no quotes.
  const text = PLAIN_START.test(path) ? path : `./${path}`;
  return Array.from(text.matchAll(PIECES.for(text)), quotePiece).join('');
}
