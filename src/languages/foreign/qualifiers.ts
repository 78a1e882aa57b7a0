import type { Gloss } from '../claim.js';
import { isReference } from '../en/claims/phrases.js';
import { glossOf } from '../en/claims/qualifiers.js';
import type { ForeignClause } from './clauses.js';
import { hasRole, type TaggedWord } from './tagging.js';
import { isAside, isBreak, isHarmless, isUnknown, saysPart } from './word-kinds.js';

/** How the words after the references affect a claim. */
interface Qualifiers {
  glosses: Gloss[];
  isDoubtful: boolean;
}

/**
 * True if the words limit a claim to a part. A number near the start is taken as a section number, unless it is a
 * quantity. A single character may be part of any word, so it counts only if it comes first.
 */
const narrows = (words: readonly TaggedWord[]): boolean =>
  words.some(
    (word, index) =>
      (word.symbol === 'NUMBER' && (index === 0 || (index < 3 && !isUnknown(words[index + 1] ?? word)))) ||
      (saysPart(word) && (word.text.length > 1 || word.symbol === '§' || index === 0)),
  );

/**
 * True if the words after a successor make the supersession partial. The successor's title may well mention a part, so
 * only phrases such as "in part" count.
 */
function narrowsStatus(words: readonly TaggedWord[]): boolean {
  if (words.slice(0, 6).some((word) => hasRole(word, 'history'))) return false;
  // If the words have their own verb and reference, they describe a part that went to that other record.
  const clause = words.slice(
    0,
    Math.max(
      0,
      words.findIndex(({ symbol }) => /^[,;—]$/.test(symbol)),
    ) || undefined,
  );
  if (clause.some(({ verb }) => verb) && clause.some(isReference)) return false;
  const opening = words.slice(0, 3).filter((word) => !hasRole(word, 'piece') && word.symbol !== 'NUMBER');
  return hasRole(words[0], 'scope') || (hasRole(words[0], 'of') && hasRole(words[1], 'piece')) || narrows(opening);
}

/** Returns the words that may affect a claim, without filler words and punctuation. */
export const significantWords = (words: readonly TaggedWord[]): TaggedWord[] =>
  words.filter((word) => !isHarmless(word) && !/^[.;!]$/.test(word.symbol));

export function qualifiersOf({ newer, older, tail, at, to, isPassive }: ForeignClause): Qualifiers {
  const isNarrowing = isPassive && !older?.records.length ? narrowsStatus : narrows;
  const noteOf = (words: readonly TaggedWord[], isNarrowed = false): Gloss =>
    glossOf(
      words,
      isNarrowed || isNarrowing(words.flatMap((word) => (isAside(word) ? significantWords(word.inner ?? []) : word))),
    );
  const glosses = significantWords([newer, older].flatMap((party) => party?.notes ?? [])).map((note) => noteOf([note]));
  const [rest, opener] = [
    significantWords(tail),
    tail.find((word) => !isHarmless(word) || isBreak(word) || hasRole(word, 'and')),
  ];
  if (!rest.length) return { glosses, isDoubtful: false };
  if (hasRole(rest[0], 'because'))
    return { glosses, isDoubtful: rest.some((word) => hasRole(word, 'but', 'stands', 'partly')) };
  if (hasRole(opener, 'and') || hasRole(rest[0], 'but') || (to === at + 1 && rest[0]?.symbol !== 'ASIDE'))
    return { glosses, isDoubtful: true };
  // The words may be a title followed by a remark in brackets, so keep the two separate.
  const [remarks, words] = [rest.filter(isAside), rest.filter((word) => !isAside(word))];
  const title = words.length ? [noteOf(words, !isPassive && !isBreak(opener))] : [];
  return { glosses: [...glosses, ...title, ...remarks.map((remark) => noteOf([remark]))], isDoubtful: false };
}

/** If the clause itself says that this record is superseded, returns whether that is partial. Otherwise undefined. */
export function retirementIn(clause: ForeignClause): { partial: boolean } | undefined {
  const { verb, isPassive, isUnreal, older, newer, partial } = clause;
  const isOfThisRecord = older ? !older.records.length : isPassive;
  if (
    verb.relation !== 'supersede' ||
    isUnreal ||
    clause.isOfOtherObject ||
    !isOfThisRecord ||
    newer?.records.length === 0
  )
    return undefined;
  return { partial: partial || qualifiersOf(clause).glosses.some((gloss) => gloss.narrows) };
}
