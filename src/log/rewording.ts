import { shorten } from '../base/prose.js';
import type { ReadableBlock } from '../formats/readable.js';

const LEAD = 60;
const LENGTH = 300;

const wordsIn = (blocks: readonly ReadableBlock[]): string =>
  blocks
    .map(({ text }) => text.replaceAll('`', ''))
    .join(' ')
    .replace(/\s+/g, ' ');

/** The two wordings from shortly before their first difference. Undefined if only markup and wrapping differ. */
export function firstDifference(
  before: readonly ReadableBlock[],
  after: readonly ReadableBlock[],
): { from: string; to: string } | undefined {
  const [was, is] = [wordsIn(before), wordsIn(after)];
  if (was === is) return undefined;
  let [head, tail] = [0, 0];
  while (was[head] === is[head]) head++;
  while (tail < Math.min(was.length, is.length) - head && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  const from = Math.max(0, head - LEAD * 2);
  const sentence = [...was.slice(from, head).matchAll(/[.!?] |[。！？]/g)].at(-1);
  const start = sentence
    ? from + sentence.index + sentence[0].length
    : from && Math.max(from, was.lastIndexOf(' ', head - LEAD) + 1);
  const piece = (text: string): string => {
    const rest = /^.{0,120}?(?:[.!?](?= )|[。！？]|$)/.exec(text.slice(text.length - tail))?.[0];
    const shown = text.slice(start, rest === undefined ? undefined : text.length - tail + rest.length);
    return `${start && !sentence ? '…' : ''}${shorten(shown.replace(/^[\udc00-\udfff]/, ''), LENGTH)}`;
  };
  return { from: piece(was), to: piece(is) };
}
