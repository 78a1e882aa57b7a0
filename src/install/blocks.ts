import { UserError } from '../base/errors.js';
import { shorten } from '../base/prose.js';
import { newlineOf } from '../base/spans.js';
import { firstForeignLine } from './our-lines.js';

// All that `init` adds to a hook or a manager's config sits between these comments, so `--uninstall` can find it.
const BEGIN = '# adr-guard:begin';
const END = '# adr-guard:end';

export function marked(lines: readonly string[], indent = '', newline = '\n'): string {
  return [BEGIN, ...lines, END].map((line) => indent + line + newline).join('');
}

/** The lines that a script only writes out, where a marker is text. */
function hereDocumentLines(lines: readonly string[]): Set<number> {
  const inside = new Set<number>();
  for (const [order, line] of lines.entries()) {
    const word = inside.has(order) ? undefined : /^[^#]*(?<!<)<<-?[ \t]*["'\\]?([a-z_]\w*)/i.exec(line)?.[1];
    const end = word ? lines.findIndex((later, at) => at > order && later.trim() === word) : -1;
    for (let at = order + 1; at < end; at++) inside.add(at);
  }
  return inside;
}

export function hasMarkers(text: string): boolean {
  return text.split('\n').some((line) => line.trim() === BEGIN || line.trim() === END);
}

/**
 * `replace` gets the lines between the markers, with their ends, and the next line that says anything. Refuses unless
 * every marker has its partner, and nothing of the user's stands between them.
 */
export function replaceBlocks(text: string, replace: (lines: string[], next: string) => string): string {
  const unpaired = (order: number, partner: string): UserError =>
    new UserError(
      `the marker on line ${order + 1} has no \`${partner}\` to pair with`,
      'add that line, or delete the marker',
    );
  const lines = text.split(/(?<=\n)/);
  const written = hereDocumentLines(lines);
  let result = '';
  let opened: number | undefined;
  for (const [order, line] of lines.entries()) {
    const marker = written.has(order) ? '' : line.trim();
    if (marker === BEGIN) {
      if (opened !== undefined) throw unpaired(opened, END);
      opened = order;
    } else if (marker === END) {
      if (opened === undefined) throw unpaired(order, BEGIN);
      const inside = lines.slice(opened + 1, order);
      const foreign = firstForeignLine(inside);
      if (foreign !== undefined)
        throw new UserError(
          `line ${opened + foreign + 2}, \`${shorten(inside[foreign]?.trim() ?? '', 60)}\`, stands between adr-guard's markers and would be lost`,
          'move your change out of the block, or delete the two markers to keep the whole block as your own',
        );
      result += replace(inside, /^[ \t]*[^\s#].*/m.exec(lines.slice(order + 1).join(''))?.[0] ?? '');
      opened = undefined;
    } else if (opened === undefined) result += line;
  }
  if (opened !== undefined) throw unpaired(opened, END);
  return result;
}

/** For a line below a block that has no meaning, or another, once the block is gone. */
export function dependsOnBlock(line: string): UserError {
  return new UserError(
    `\`${shorten(line.trim(), 60)}\` adds to the entry between adr-guard's markers, and would be left without it`,
    'take it out, or delete the two markers to keep the whole entry as your own',
  );
}

export function withoutBlocks(text: string): string {
  return replaceBlocks(text, () => '');
}

/** What lies between each pair of markers, and outside them. It is for reading, so it takes markers as they come. */
export function splitAtBlocks(text: string): { ours: string; theirs: string } {
  const parts = text.split(
    new RegExp(`^[ \\t]*${BEGIN}[ \\t\\r]*\\n([\\s\\S]*?)^[ \\t]*${END}[ \\t\\r]*(?:\\n|$)`, 'm'),
  );
  const joined = (parity: number): string => parts.filter((_, index) => index % 2 === parity).join('');
  return { ours: joined(1), theirs: joined(0) };
}

/** Whether a line that is no comment runs this hook of ours, in a block or by someone's own hand. */
export function callsGuard(text: string, hook: string): boolean {
  return new RegExp(`^[^#\\n]*(?:adr-guard|bin\\.cjs)['"]? +['"]?${hook}\\b`, 'm').test(text);
}

/** A file with no first line that says otherwise is given to the shell. */
export function isShellScript(text: string): boolean {
  return !text.includes('\0') && (!text.startsWith('#!') || /^#!.*\b(?:ba|da|z|k|a)?sh\b/.test(text));
}

/** Ours goes first: what follows may exit, or read all of the input. */
export function withShellBlock(text: string, lines: readonly string[]): string {
  const block = marked(lines);
  const rest = withoutBlocks(text);
  const head = /^(?:#!.*(?:\r?\n|$))?(?:\s*\. .*husky\.sh"?.*\r?\n)?/.exec(rest)?.[0] ?? '';
  const gap = head && !head.endsWith('\n') ? newlineOf(rest) : '';
  return head + gap + block + rest.slice(head.length);
}
