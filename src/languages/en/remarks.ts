import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { HEDGE_ADVERB, MODAL, PART_ADVERB, PIECE, RELATION_VERB } from './claims/vocabulary.js';
import { SUPERSEDED } from './supersede.js';

// Words after a reference can make a claim uncertain in too many ways to list. These patterns therefore list the
// wordings that are known to only describe the claim. They match raw text.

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
/**
 * After "which is", these words describe the referenced record. Any other word may be about the claim itself, as in
 * "which is unconfirmed".
 */
const OF_THE_RECORD =
  anyOf(`now, no longer, the, its, our, about, why, where, how, hereby, therefore, thus, marked, kept, retained,
  left, already, also, itself, ${SUPERSEDED}, deprecated, obsolete, retired, withdrawn, out(?:dated| of date), too`);
const JUDGES = `^\\W*which (?:is(?! ${OF_THE_RECORD}\\b)|remains|stays|seems|appears|needs|awaits|has (?:yet|not been)|nobody|no one)\\b`;
const JUDGES_CLAIM = new LazyPattern(JUDGES, 'i');
const RESERVATION = new LazyPattern(
  `\\?|^\\W*or\\b|${JUDGES}|\\b(?:${MODAL}|${HEDGE_ADVERB}|${anyOf(`if, unless, once, when, until, pending, awaiting, subject to, provided,
    assuming, yet, to be, tb[cd], i, maybe, unconfirmed, tentative, approval, vote, not final`)})\\b`,
  'i',
);
/**
 * Only the first words of a remark are searched for a condition or doubt about the claim. Later ones belong to the
 * explanation.
 */
const FIRST_WORDS = 8;

/** True if a "which …" clause may be about the claim itself, and not about the record before it. */
export const judgesClaim = (text: string): boolean => JUDGES_CLAIM.test(text);

/** True if the text expresses a condition or a doubt, such as "if", "pending" or a question mark. */
export const hasReservation = (text: string): boolean => RESERVATION.test(text);

/**
 * Matches the rest of a remark from where it turns to the record's past, why the file is kept, or further reading. That
 * rest does not limit the supersession.
 */
const UNRELATED_REST =
  /\b(?:was ?:|previously|formerly|originally|see|kept|retained|preserved|histor|archiv|read.only|for (?:the )?(?:reference|record|context|details?|reasons?|good)\b|(?:for )?(?:the )?(?:reference|record) only).*/is;
const LIMITS =
  /^(?:for|regarding|concerning|as regards|as to|as far as|insofar|to the extent|with regard|except|in respect|with respect|on this|where|in the case|only|(?:in|on) (?:the|its) (?:\S+ ){0,3}(?:sections?|parts?|points?|aspects?))\b|§|\b(?:in part|partial(?:ly)?|partly)\b|\bonly\W*(?:[;,—]|$)/i;

/** True if the words after a successor say that it replaces only a part of this record. */
export const limitsRetirement = (text: string): boolean => LIMITS.test(text.replace(UNRELATED_REST, ''));

const STARTS_WITH_FOR = /^for /i;
const STARTS_WITH_IN = /^in /i;

/**
 * True if the words after a reference only name a part or give an explanation. Text that starts with "for" counts if
 * the claim is known to be partial (`isOfPart`). Text about the records' topic (`isOnTopic`) counts unless it starts
 * with "in", which often gives a time.
 */
export function isDescription(text: string, isOfPart = false, isOnTopic = false): boolean {
  const opening = text.split(/\s+/, FIRST_WORDS).join(' ');
  const isKnown =
    DESCRIBES.test(opening) || (isOfPart && STARTS_WITH_FOR.test(text)) || (isOnTopic && !STARTS_WITH_IN.test(text));
  return isKnown && !RESERVATION.test(opening);
}
