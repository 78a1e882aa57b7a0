import { onlyIn } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import type { ReadableBlock } from '../formats/readable.js';
import { sentencesOf } from '../record/quote.js';

export interface Rewording {
  /** The sentences that only the old wording has, and those that only the new one has. */
  from: string;
  to: string;
  /** How many more there are than these hold. */
  more?: number;
}

const MOST_SENTENCES = 5;
const LENGTH = 400;
const LEAD = 80;

const sentencesIn = (blocks: readonly ReadableBlock[]): string[] =>
  blocks.flatMap(({ kind, text }) => (kind === 'code' ? text.split(/\s*\n\s*/) : sentencesOf(text))).filter(Boolean);

const keyOf = (sentence: string): string => sentence.replace(/[`\s]/g, '');

/** A long sentence is given from shortly before it departs from its counterpart. */
function fromDifference(sentence: string, counterpart = ''): string {
  let same = 0;
  while (same < sentence.length && sentence[same] === counterpart[same]) same++;
  const start = sentence.length > LENGTH && same > LEAD ? same - LEAD : 0;
  return shorten(start ? `…${sentence.slice(start).replace(/^\S{0,30} |^[\udc00-\udfff]/, '')}` : sentence, LENGTH);
}

/** Undefined if only markup and layout differ. Both texts are empty if only the order does. */
export function rewording(before: readonly ReadableBlock[], after: readonly ReadableBlock[]): Rewording | undefined {
  const [was, is] = [sentencesIn(before), sentencesIn(after)];
  if (keyOf(was.join('')) === keyOf(is.join(''))) return undefined;
  const [gone, come] = [onlyIn(was, is, keyOf), onlyIn(is, was, keyOf)];
  const shown = (own: readonly string[], other: readonly string[]): string =>
    own
      .slice(0, MOST_SENTENCES)
      .map((sentence, index) => fromDifference(sentence, other[index]))
      .join(' … ');
  const more = Math.max(gone.length, come.length) - MOST_SENTENCES;
  return { from: shown(gone, come), to: shown(come, gone), ...(more > 0 && { more }) };
}
