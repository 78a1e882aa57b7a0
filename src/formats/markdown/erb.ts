import type { Span } from '../../base/spans.js';

/**
 * Matches an ERB tag, or `<%%` (an escaped `<%`). An unclosed tag extends to the end of the file, which is then all
 * Ruby.
 */
const TAG = /<%%|<%[-=]{0,2}(.*?)(?:-?%>|$)/gs;
const OPENS_BLOCK = /^(?:if|unless|case|while|until|for|begin)\b|\bdo(?: ?\|[^|]{0,200}\|)?$/;

const ERB_EXTENSION = /\.erb$/i;

export const isErb = (path: string): boolean => ERB_EXTENSION.test(path);

const ENDS_BRANCH = /^(?:end|else|elsif)\b/;
const NEVER_TRUE_CONDITION = /^(?:(?:els)?if false|unless true)$/;

/**
 * Finds what an ERB template hides: all Ruby tags (which run even inside code samples), and branches under `if false`.
 */
export function hiddenByErb(text: string, from: number): Span[] {
  const hidden: Span[] = [];
  // One entry per open Ruby block: the start offset of its current branch if that is never shown, or else undefined.
  const open: (number | undefined)[] = [];
  for (const { 0: tag, 1: ruby, index } of text.slice(from).matchAll(TAG)) {
    if (ruby === undefined) continue;
    const [start, code] = [from + index, ruby.trim()];
    hidden.push({ start, end: start + tag.length });
    const closes = ENDS_BRANCH.exec(code)?.[0];
    const unshown = closes ? open.pop() : undefined;
    if (unshown !== undefined) hidden.push({ start: unshown, end: start });
    if (closes ? closes !== 'end' : !code.startsWith('#') && OPENS_BLOCK.test(code))
      open.push(NEVER_TRUE_CONDITION.test(code) ? start : undefined);
  }
  return [...hidden, ...open.flatMap((start) => (start === undefined ? [] : { start, end: text.length }))];
}
