import { newlineOf } from '../edit/splice.js';

// All that `init` adds to a hook or a manager's config sits between these comments, so `--uninstall` can find it.
const BEGIN = '# adr-guard:begin';
const END = '# adr-guard:end';
const BLOCK = new RegExp(`^[ \\t]*${BEGIN}\\r?\\n[\\s\\S]*?^[ \\t]*${END}(?:\\r?\\n|$)`, 'gm');

export function marked(lines: readonly string[], indent = '', newline = '\n'): string {
  return [BEGIN, ...lines, END].map((line) => indent + line + newline).join('');
}

export function withoutBlocks(text: string): string {
  return text.replace(BLOCK, '');
}

/** `replace` gets the lines between the markers, with their ends, and the text that follows. */
export function replaceBlocks(text: string, replace: (lines: string[], after: string) => string): string {
  return text.replace(BLOCK, (block: string, at: number) =>
    replace(block.split(/(?<=\n)/).slice(1, -1), text.slice(at + block.length)),
  );
}

export function blocksIn(text: string): string {
  return text.match(BLOCK)?.join('') ?? '';
}

/** Whether a line that is no comment runs this hook of ours, in a block or by someone's own hand. */
export function callsGuard(text: string, hook: string): boolean {
  return new RegExp(`^[^#\\n]*(?:adr-guard|bin\\.cjs)['"]? +['"]?${hook}\\b`, 'm').test(text);
}

/** Ours goes first: what follows may exit, or read all of the input. */
export function withShellBlock(text: string, lines: readonly string[]): string {
  const rest = withoutBlocks(text);
  const head = /^(?:#!.*(?:\n|$))?(?:\s*\. .*husky\.sh"?.*\n)?/.exec(rest)?.[0] ?? '';
  const gap = head && !head.endsWith('\n') ? newlineOf(rest) : '';
  return head + gap + marked(lines) + rest.slice(head.length);
}
