import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { HEDGE_ADVERB, MODAL, PART_ADVERB, PIECE, RELATION_VERB } from './claims/vocabulary.js';

// Any words after a reference may put the claim in doubt, in more ways than a list can hold. So these patterns list
// the ways in which words are known to describe it. They match text as written.

const OPENING =
  anyOf(`the, same, its, their, which, whose, because, since, so, see, in favou?r of, nothing else, (?:it )?does not, keeps, retains,
  previously, formerly, originally, kept, retained, preserved, (?:for )?historical,
  regarding, concerning, (?:with|in) (?:respect|regard), as regards, as it, insofar, to the extent, where, except, apart from,
  other than, on (?:the|this), specifically, namely, by [a-z]+ing, with an?,
  to (?:add|allow|permit|cover|include|require|use|remove|clarify|reflect), [a-z]\\d+, \\S+ ?['’]s, ${RELATION_VERB}`);
const DESCRIBES = new LazyPattern(
  `^\\W*(?:(?:and|but|while) )?${OPENING}\\b|^\\W*["“]|[§\`]|\\badr\\W?\\d|\\b(?:(?:is|are) now|${PIECE.replaceAll('NUMBER', '\\w\\d*')}|${PART_ADVERB})\\b`,
  'i',
);
/** After "which is", these tell of the record. Other words may as well be about the claim: "which is unconfirmed". */
const OF_THE_RECORD =
  anyOf(`now, no longer, the, its, our, about, why, where, how, hereby, therefore, thus, marked, kept, retained,
  left, already, also, itself, super[sc]ee?ded, deprecated, obsolete, retired, withdrawn, out(?:dated| of date), too`);
const JUDGES = `^\\W*which (?:is(?! ${OF_THE_RECORD}\\b)|remains|stays|seems|appears|needs|awaits|has (?:yet|not been)|nobody|no one)\\b`;
const JUDGES_CLAIM = new LazyPattern(JUDGES, 'i');
const RESERVES = new LazyPattern(
  `\\?|^\\W*or\\b|${JUDGES}|\\b(?:${MODAL}|${HEDGE_ADVERB}|${anyOf(`if, unless, once, when, until, pending, awaiting, subject to, provided,
    assuming, yet, to be, tb[cd], i, maybe, unconfirmed, tentative, approval, vote, not final`)})\\b`,
  'i',
);
/** How far into a remark a reservation is about the claim. Further on, it belongs to the explanation. */
const FIRST_WORDS = 8;

/** Whether a relative clause may be about the claim, and not about the record in front of it. */
export const judgesClaim = (text: string): boolean => JUDGES_CLAIM.test(text);

export const holdsReservation = (text: string): boolean => RESERVES.test(text);

/** From here on, a remark on a retired record tells of its past, of why the file is kept, or of where to read on. */
const LEAVES_EXTENT =
  /\b(?:was ?:|previously|formerly|originally|see|kept|retained|preserved|histor|archiv|read.only|for (?:the )?(?:reference|record|context|details?|reasons?|good)\b|(?:for )?(?:the )?(?:reference|record) only).*/is;
const LIMITS =
  /^(?:for|regarding|concerning|as regards|as to|as far as|insofar|to the extent|with regard|except|in respect|with respect|on this|where|in the case|only|(?:in|on) (?:the|its) (?:\S+ ){0,3}(?:sections?|parts?|points?|aspects?))\b|§|\b(?:in part|partial(?:ly)?|partly)\b|\bonly\W*(?:[;,—]|$)/i;

/** Whether the words behind a successor say that it takes over only a part of this record. */
export const limitsRetirement = (text: string): boolean => LIMITS.test(text.replace(LEAVES_EXTENT, ''));

/**
 * Whether the words name a part, or explain. "For …" does so where the claim is known to be about a part. So do words
 * on the topic of the records, but not after "in", which as often gives a time.
 */
export function isDescription(text: string, isOfPart = false, isOnTopic = false): boolean {
  const opening = text.split(/\s+/, FIRST_WORDS).join(' ');
  const isKnown = DESCRIBES.test(opening) || (isOfPart && /^for /i.test(text)) || (isOnTopic && !/^in /i.test(text));
  return isKnown && !RESERVES.test(opening);
}
