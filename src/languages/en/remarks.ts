import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { HEDGE_ADVERB, MODAL, PART_ADVERB, PIECE, RELATION_VERB } from './claims/vocabulary.js';

// Any words after a reference may put the claim in doubt, in more ways than a list can hold. So these patterns list
// the ways in which words are known to describe it. They match text as written.

const OPENING =
  anyOf(`the, same, its, their, which, whose, because, since, so, see, in favou?r of, nothing else, (?:it )?does not, keeps, retains,
  regarding, concerning, (?:with|in) (?:respect|regard), as regards, as it, insofar, to the extent, where, except, apart from,
  other than, on (?:the|this), specifically, namely, by [a-z]+ing, with an?,
  to (?:add|allow|permit|cover|include|require|use|remove|clarify|reflect), [a-z]\\d+, \\S+ ?['’]s, ${RELATION_VERB}`);
const DESCRIBES = new LazyPattern(
  `^\\W*(?:(?:and|but|while) )?${OPENING}\\b|^\\W*["“]|[§\`]|\\badr\\W?\\d|\\b(?:(?:is|are) now|${PIECE.replaceAll('NUMBER', '\\w\\d*')}|${PART_ADVERB})\\b`,
  'i',
);
const RESERVES = new LazyPattern(
  `\\?|^\\W*or\\b|\\b(?:${MODAL}|${HEDGE_ADVERB}|${anyOf(`if, unless, once, when, until, pending, awaiting, subject to, provided,
    assuming, yet, to be, tb[cd], i, maybe, unconfirmed, tentative, approval, vote, not final`)})\\b`,
  'i',
);
/** How far into a remark a reservation is about the claim. Further on, it belongs to the explanation. */
const FIRST_WORDS = 8;

/**
 * Whether the words name a part, or explain. "For …" does so where the claim is known to be about a part. So do words
 * on the topic of the records, but not after "in", which as often gives a time.
 */
export function isDescription(text: string, isOfPart = false, isOnTopic = false): boolean {
  const opening = text.split(/\s+/, FIRST_WORDS).join(' ');
  const isKnown = DESCRIBES.test(opening) || (isOfPart && /^for /i.test(text)) || (isOnTopic && !/^in /i.test(text));
  return isKnown && !RESERVES.test(opening);
}
