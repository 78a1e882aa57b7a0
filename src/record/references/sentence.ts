import { shorten, squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Source } from '../../formats/source.js';
import { FORMER_SIGN, speaksOfRetirement } from '../../languages/foreign/small-words.js';
import { idsIn, proposalIdsIn } from '../../languages/references.js';
import { WORDS } from '../../languages/registry.js';

/** The words around a reference. */
export interface Sentence {
  /** The part of its line that a finding shows. */
  excerpt: string;
  /** It may go on over several lines. */
  sentence: string;
  /** The numbers that the sentence names. */
  beside: number[];
  /** The sentence speaks of the past, or of what outlives it. */
  isKnowing(): boolean;
  /** It tells how things were. */
  isPast(): boolean;
}

const REACH = 300;

/** A sentence ends at a stop, at a line with no words, and where a line begins an item, a row or a sentence of its own. */
const BREAK = /(?<!\b(?:e\.g|i\.e|vs|cf))[.!?]["')]*(?=\s)|。|\n\W*\n|\n(?=\s*(?:[-+|]|\d+\.) )|[;{}]\s*\n/;

export function sentenceAt({ text }: Source, { start, end }: Span): Sentence {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const written = text.slice(start, end);
  const around = [before.split(BREAK).at(-1), after.split(BREAK)[0]];
  const [lineBefore = '', lineAfter = ''] = [before.split('\n').at(-1), after.split('\n')[0]];
  const sentence = around.join(written);
  const line = lineBefore + written + lineAfter;
  const words = squeeze(around.join('\0').replace(/\n\s*(?:#|\/\/|\*|--)/g, ' '));
  const { knowsRetired, partStands, hintsAtPast, asAuthority } = WORDS.code;
  return {
    excerpt: shorten(
      squeeze(`${lineBefore.length > 70 ? '…' : ''}${lineBefore.slice(-70)}${written}${lineAfter}`),
      120,
    ),
    sentence: squeeze(sentence),
    beside: [sentence, line].flatMap((stretch) => [
      ...[...idsIn(stretch), ...proposalIdsIn(stretch)].map((id) => id.reference.number),
      ...(stretch.match(/\b0\d+\b/g) ?? []).map(Number),
    ]),
    isKnowing: () =>
      knowsRetired.test(words) ||
      partStands.test(words) ||
      (hintsAtPast.test(words) && !asAuthority.test(words)) ||
      speaksOfRetirement(words),
    isPast: () => WORDS.code.tellsPast.test(words) || speaksOfRetirement(words),
  };
}

/** Whether an id is given as one that is no longer in use: "formerly ADR-17", "Consolidates: ADR-3, ADR-4". */
export function isFormerId({ text }: Source, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - REACH), start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return WORDS.code.formerId.test(line) || FORMER_SIGN.test(line);
}
