import { UserError } from '../base/errors.js';
import { shorten } from '../base/prose.js';
import { newlineOf } from '../base/spans.js';
import { firstForeignLine } from './our-lines.js';

// `init` puts everything that it adds to a hook or to a hook manager's config between these two marker comments, so
// that `--uninstall` can find it. The markers and the lines between them are called a block.
const BEGIN = '# adr-guard:begin';
const END = '# adr-guard:end';

export function markedBlock(lines: readonly string[], indent = '', newline = '\n'): string {
  return [BEGIN, ...lines, END].map((line) => indent + line + newline).join('');
}

/**
 * Returns the indexes of the lines inside shell here-documents (`<<EOF`). A marker there is only data, and is ignored.
 */
function hereDocumentLines(lines: readonly string[]): Set<number> {
  const inside = new Set<number>();
  for (const [lineIndex, line] of lines.entries()) {
    const word = inside.has(lineIndex) ? undefined : /^[^#]*(?<!<)<<-?[ \t]*["'\\]?([a-z_]\w*)/i.exec(line)?.[1];
    const end = word ? lines.findIndex((later, at) => at > lineIndex && later.trim() === word) : -1;
    for (let at = lineIndex + 1; at < end; at++) inside.add(at);
  }
  return inside;
}

export function hasMarkers(text: string): boolean {
  return text.split('\n').some((line) => line.trim() === BEGIN || line.trim() === END);
}

/**
 * Replaces each block with the result of `replace`. The callback gets the lines between the markers (with their line
 * ends), and the first line after the block that is not blank or a comment. Throws if a marker is unpaired, or if a
 * block contains a line that the user wrote.
 */
export function replaceBlocks(text: string, replace: (lines: string[], next: string) => string): string {
  const unpaired = (lineIndex: number, partner: string): UserError =>
    new UserError(
      `the marker on line ${lineIndex + 1} has no \`${partner}\` to pair with`,
      'add that line, or delete the marker',
    );
  const lines = text.split(/(?<=\n)/);
  const inHereDocument = hereDocumentLines(lines);
  let result = '';
  let opened: number | undefined;
  for (const [lineIndex, line] of lines.entries()) {
    const marker = inHereDocument.has(lineIndex) ? '' : line.trim();
    if (marker === BEGIN) {
      if (opened !== undefined) throw unpaired(opened, END);
      opened = lineIndex;
    } else if (marker === END) {
      if (opened === undefined) throw unpaired(lineIndex, BEGIN);
      const inside = lines.slice(opened + 1, lineIndex);
      const foreign = firstForeignLine(inside);
      if (foreign !== undefined)
        throw new UserError(
          `line ${opened + foreign + 2}, \`${shorten(inside[foreign]?.trim() ?? '', 60)}\`, is between adr-guard's markers and would be lost`,
          'move your change out of the block, or delete the two markers to keep the whole block as your own',
        );
      result += replace(inside, /^[ \t]*[^\s#].*/m.exec(lines.slice(lineIndex + 1).join(''))?.[0] ?? '');
      opened = undefined;
    } else if (opened === undefined) result += line;
  }
  if (opened !== undefined) throw unpaired(opened, END);
  return result;
}

/** The error for a user's line below a block that would lose or change its meaning if the block were removed. */
export function dependsOnBlockError(line: string): UserError {
  return new UserError(
    `\`${shorten(line.trim(), 60)}\` depends on the entry between adr-guard's markers, which would be removed`,
    'remove that line, or delete the two markers to keep the whole entry as your own',
  );
}

export function withoutBlocks(text: string): string {
  return replaceBlocks(text, () => '');
}

/**
 * Splits a text into what is inside the blocks (`ours`) and outside them (`theirs`). This is only for reading, so
 * unlike `replaceBlocks` it does not validate the markers.
 */
export function splitAtBlocks(text: string): { ours: string; theirs: string } {
  const parts = text.split(
    new RegExp(`^[ \\t]*${BEGIN}[ \\t\\r]*\\n([\\s\\S]*?)^[ \\t]*${END}[ \\t\\r]*(?:\\n|$)`, 'm'),
  );
  const joined = (parity: number): string => parts.filter((_, index) => index % 2 === parity).join('');
  return { ours: joined(1), theirs: joined(0) };
}

/** True if a line that is not a comment calls `adr-guard <hook>`, whether `init` or the user wrote it. */
export function callsGuard(text: string, hook: string): boolean {
  return new RegExp(`^[^#\\n]*(?:adr-guard|bin\\.cjs)['"]? +['"]?${hook}\\b`, 'm').test(text);
}

const SHELL_SHEBANG = /^#!.*\b(?:ba|da|z|k|a)?sh\b/;

/** True if the text has a shell's shebang, or is text without any shebang, which git also runs with the shell. */
export function isShellScript(text: string): boolean {
  return !text.includes('\0') && (!text.startsWith('#!') || SHELL_SHEBANG.test(text));
}

/** The lines that must stay above our block: the shebang, and the line that sources husky 8's `husky.sh`. */
const SCRIPT_HEADER = /^(?:#!.*(?:\r?\n|$))?(?:\s*\. .*husky\.sh"?.*\r?\n)?/;

/**
 * Puts our block at the top of a script, and removes any older block. It must come first, because the user's lines may
 * exit or consume all of stdin.
 */
export function withShellBlock(text: string, lines: readonly string[]): string {
  const block = markedBlock(lines);
  const rest = withoutBlocks(text);
  const head = SCRIPT_HEADER.exec(rest)?.[0] ?? '';
  const gap = head && !head.endsWith('\n') ? newlineOf(rest) : '';
  return head + gap + block + rest.slice(head.length);
}
