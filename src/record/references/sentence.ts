import { shorten, squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { NormalizedSource } from '../../formats/source.js';
import { FORMER_SIGN, mentionsRetirement } from '../../languages/foreign/small-words.js';
import { idsIn, proposalIdsIn } from '../../languages/references.js';
import { WORDS } from '../../languages/registry.js';

/** The sentence that contains a reference. */
export interface CitingSentence {
  /** The part of the reference's line that is shown in a finding. */
  excerpt: string;
  /** The whole sentence, which may span several lines in the file. */
  sentence: string;
  /** The numbers of all records that are named in the sentence or on the same line. */
  nearbyNumbers: number[];
  /**
   * True if the writer seems to know that the record is retired: the sentence says so, is about the past, or says that
   * a part of the record still applies.
   */
  acknowledgesRetirement(): boolean;
  /** True if the sentence describes the past. */
  isPast(): boolean;
}

const REACH = 300;

/**
 * Matches the end of a sentence: final punctuation, a line without words, the start of a list item or table row, or a
 * line of code that ends in `;` or a brace.
 */
const SENTENCE_BREAK = /(?<!\b(?:e\.g|i\.e|vs|cf))[.!?]["')]*(?=\s)|。|\n\W*\n|\n(?=\s*(?:[-+|]|\d+\.) )|[;{}]\s*\n/;

export function sentenceAt({ text }: NormalizedSource, { start, end }: Span): CitingSentence {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const written = text.slice(start, end);
  const around = [before.split(SENTENCE_BREAK).at(-1), after.split(SENTENCE_BREAK)[0]];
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
    nearbyNumbers: [sentence, line].flatMap((stretch) => [
      ...[...idsIn(stretch), ...proposalIdsIn(stretch)].map((id) => id.reference.number),
      ...(stretch.match(/\b0\d+\b/g) ?? []).map(Number),
    ]),
    acknowledgesRetirement: () =>
      knowsRetired.test(words) ||
      partStands.test(words) ||
      (hintsAtPast.test(words) && !asAuthority.test(words)) ||
      mentionsRetirement(words),
    isPast: () => WORDS.code.tellsPast.test(words) || mentionsRetirement(words),
  };
}

/** True if the text presents an id as no longer in use, as in "formerly ADR-17" or "Consolidates: ADR-3, ADR-4". */
export function isFormerId({ text }: NormalizedSource, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - REACH), start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return WORDS.code.formerId.test(line) || FORMER_SIGN.test(line);
}
