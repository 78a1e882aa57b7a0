import type { Gloss } from '../claim.js';
import { isReference } from '../en/claims/phrases.js';
import { glossOf } from '../en/claims/qualifiers.js';
import type { Clause } from './clauses.js';
import { has, type Word } from './gloss.js';
import { isAside, isBreak, isHarmless, isUnknown, saysPart } from './word-kinds.js';

/** What the words behind the records do to a claim. */
interface Qualifiers {
  glosses: Gloss[];
  isDoubtful: boolean;
}

/** A number is that of a point, unless it counts something. A single character may be part of any word, so it narrows only where it comes first. */
const narrows = (words: readonly Word[]): boolean =>
  words.some(
    (word, index) =>
      (word.symbol === 'NUMBER' && (index === 0 || (index < 3 && !isUnknown(words[index + 1] ?? word)))) ||
      (saysPart(word) && (word.text.length > 1 || word.symbol === '§' || index === 0)),
  );

/** A successor's title may well name a part, so behind one only "in part" and the like narrow. */
function narrowsStatus(words: readonly Word[]): boolean {
  if (words.slice(0, 6).some((word) => has(word, 'history'))) return false;
  // A part that has a verb and a record of its own went to that record.
  const clause = words.slice(
    0,
    Math.max(
      0,
      words.findIndex(({ symbol }) => /^[,;—]$/.test(symbol)),
    ) || undefined,
  );
  if (clause.some(({ verb }) => verb) && clause.some(isReference)) return false;
  const opening = words.slice(0, 3).filter((word) => !has(word, 'piece') && word.symbol !== 'NUMBER');
  return has(words[0], 'scope') || (has(words[0], 'of') && has(words[1], 'piece')) || narrows(opening);
}

export const spoken = (words: readonly Word[]): Word[] =>
  words.filter((word) => !isHarmless(word) && !/^[.;!]$/.test(word.symbol));

export function qualifiersOf({ newer, older, tail, at, to, isPassive }: Clause): Qualifiers {
  const isNarrowing = isPassive && !older?.records.length ? narrowsStatus : narrows;
  const noteOf = (words: readonly Word[], isNarrowed = false): Gloss =>
    glossOf(
      words,
      isNarrowed || isNarrowing(words.flatMap((word) => (isAside(word) ? spoken(word.inner ?? []) : word))),
    );
  const glosses = spoken([newer, older].flatMap((party) => party?.notes ?? [])).map((note) => noteOf([note]));
  const [rest, opener] = [spoken(tail), tail.find((word) => !isHarmless(word) || isBreak(word) || has(word, 'and'))];
  if (!rest.length) return { glosses, isDoubtful: false };
  if (has(rest[0], 'because'))
    return { glosses, isDoubtful: rest.some((word) => has(word, 'but', 'stands', 'partly')) };
  if (has(opener, 'and') || has(rest[0], 'but') || (to === at + 1 && rest[0]?.symbol !== 'ASIDE'))
    return { glosses, isDoubtful: true };
  // A title may have a remark in brackets behind it.
  const [remarks, words] = [rest.filter(isAside), rest.filter((word) => !isAside(word))];
  const title = words.length ? [noteOf(words, !isPassive && !isBreak(opener))] : [];
  return { glosses: [...glosses, ...title, ...remarks.map((remark) => noteOf([remark]))], isDoubtful: false };
}

/** Whether the clause says that this record is superseded, going by its own words. */
export function retirementIn(clause: Clause): { partial: boolean } | undefined {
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
