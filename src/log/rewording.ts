import { onlyIn } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import type { ReadableBlock } from '../formats/readable.js';
import { sentencesOf } from '../record/quote.js';

interface Rewording {
  /** `from` has the sentences that are only in the old text, and `to` those that are only in the new text. */
  from: string;
  to: string;
  /** How many more sentences differ than `from` and `to` show. */
  more?: number;
}

const MOST_SENTENCES = 5;
const LENGTH = 400;
const LEAD = 80;

const sentencesIn = (blocks: readonly ReadableBlock[]): string[] =>
  blocks.flatMap(({ kind, text }) => (kind === 'code' ? text.split(/\s*\n\s*/) : sentencesOf(text))).filter(Boolean);

const keyOf = (sentence: string): string => sentence.replace(/[`\s]/g, '');

/** Shortens a long sentence so that it starts shortly before its first difference from `counterpart`. */
function fromDifference(sentence: string, counterpart = ''): string {
  let same = 0;
  while (same < sentence.length && sentence[same] === counterpart[same]) same++;
  const start = sentence.length > LENGTH && same > LEAD ? same - LEAD : 0;
  return shorten(start ? `…${sentence.slice(start).replace(/^\S{0,30} |^[\udc00-\udfff]/, '')}` : sentence, LENGTH);
}

/**
 * Returns the sentences that differ between two versions, or undefined if only markup and layout differ. `from` and
 * `to` are both empty if the sentences were only reordered.
 */
export function rewording(before: readonly ReadableBlock[], after: readonly ReadableBlock[]): Rewording | undefined {
  const [was, is] = [sentencesIn(before), sentencesIn(after)];
  if (keyOf(was.join('')) === keyOf(is.join(''))) return undefined;
  const [removed, added] = [onlyIn(was, is, keyOf), onlyIn(is, was, keyOf)];
  const shown = (own: readonly string[], other: readonly string[]): string =>
    own
      .slice(0, MOST_SENTENCES)
      .map((sentence, index) => fromDifference(sentence, other[index]))
      .join(' … ');
  const more = Math.max(removed.length, added.length) - MOST_SENTENCES;
  return { from: shown(removed, added), to: shown(added, removed), ...(more > 0 && { more }) };
}
