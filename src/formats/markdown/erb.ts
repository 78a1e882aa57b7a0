import type { Span } from '../../base/spans.js';

/** `<%%` writes the marks themselves. A tag that is never closed takes the rest, since all of that is Ruby. */
const TAG = /<%%|<%[-=]{0,2}(.*?)(?:-?%>|$)/gs;
const OPENS_BLOCK = /^(?:if|unless|case|while|until|for|begin)\b|\bdo(?: ?\|[^|]{0,200}\|)?$/;

export const isErb = (path: string): boolean => /\.erb$/i.test(path);

/** The Ruby in a template, which also runs inside an example, and the branch under `if false`. */
export function hiddenByErb(text: string, from: number): Span[] {
  const hidden: Span[] = [];
  // For each open block: where its branch starts, if that is never shown.
  const open: (number | undefined)[] = [];
  for (const { 0: tag, 1: ruby, index } of text.slice(from).matchAll(TAG)) {
    if (ruby === undefined) continue;
    const [start, code] = [from + index, ruby.trim()];
    hidden.push({ start, end: start + tag.length });
    const closes = /^(?:end|else|elsif)\b/.exec(code)?.[0];
    const unshown = closes ? open.pop() : undefined;
    if (unshown !== undefined) hidden.push({ start: unshown, end: start });
    if (closes ? closes !== 'end' : !code.startsWith('#') && OPENS_BLOCK.test(code))
      open.push(/^(?:(?:els)?if false|unless true)$/.test(code) ? start : undefined);
  }
  return [...hidden, ...open.flatMap((start) => (start === undefined ? [] : { start, end: text.length }))];
}
