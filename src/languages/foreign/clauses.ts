import { isDenied, isEmptyField } from './denials.js';
import { type ClauseParty, partiesIn } from './parties.js';
import { rolesOf } from './roles.js';
import { type ForeignVerb, hasRole, type TaggedWord } from './tagging.js';
import { isAside, isBreak, isHarmless, isUnknown, saysPart, skipNeutral } from './word-kinds.js';

// Reads the clause around one verb. The records' roles come from their prepositions and particles, because word order
// differs between languages.

export interface ForeignClause {
  verb: ForeignVerb;
  /** The verb's index in its sentence. The clause's words run from index `from` up to, but not including, `to`. */
  at: number;
  from: number;
  to: number;
  isPassive: boolean;
  /** Each of these three is undefined if the sentence names no record in that role. */
  newer?: ClauseParty;
  older?: ClauseParty;
  subject?: ClauseParty;
  /** True if the subject is not a record, but something that the record discusses. */
  isOfThing: boolean;
  /** True if the words before the verb mention a part, such as a section. */
  namesPiece: boolean;
  partial: boolean;
  /**
   * True if the clause says only that its subject is superseded: there is no "by …", and the verb is not part of a
   * longer word.
   */
  isBarePassive: boolean;
  /** True if the verb has an object that is not a record. */
  isOfOtherObject: boolean;
  /** True if the clause is a denial, a supposition, a question or an empty field, so it claims nothing. */
  isUnreal: boolean;
  /** True if every word up to the end of the clause is recognised, and none of them limits the claim. */
  isClear: boolean;
  /** The words after the clause, up to the end of the sentence or the next clause. */
  tail: TaggedWord[];
}

/**
 * Returns the index at which the verb's clause starts. A comma inside a list of records, or after a particle, does not
 * start a new clause.
 */
function startOf(words: readonly TaggedWord[], at: number, parties: readonly ClauseParty[], floor: number): number {
  const isInList = (index: number): boolean => parties.some(({ from, to }) => from <= index && index < to);
  const endsPart = (word: TaggedWord, index: number): boolean =>
    isBreak(word) && !isInList(index) && !hasRole(words[index - 1], 'topic', 'object', 'byAfter', 'owns');
  return Math.max(floor, words.findLastIndex((word, index) => index < at && endsPart(word, index)) + 1);
}

/** Token symbols that can name something other than a record. */
const NAMES_THING = /CODE|QUOTE|NUMBER|§/;

function readClause(
  words: readonly TaggedWord[],
  at: number,
  parties: readonly ClauseParty[],
  earlier: ForeignClause | undefined,
): ForeignClause {
  const floor = earlier?.to ?? 0;
  const from = startOf(words, at, parties, floor);
  const { agent, object, inverted, isPassive } = rolesOf(words, at, from, parties);
  const end = Math.max(at + 1, agent?.to ?? 0, object?.to ?? 0);
  const to = hasRole(words[skipNeutral(words, end, 1)], 'partly') ? skipNeutral(words, end, 1) + 1 : end;
  const others = parties.filter(
    (party) => party.to <= at && party.from >= floor && party !== agent && party !== object,
  );
  // A record that an earlier clause mentions only as an owner ("ADR-4's limits") is not this verb's subject.
  const isEarlierOwner = (party: ClauseParty): boolean => object !== undefined && party.isPiece && party.to < from;
  const stated =
    inverted ?? others.findLast((party) => party.case !== 'agent' && party.case !== 'object' && !isEarlierOwner(party));
  const taken = [agent, object, stated];
  const isUnexplained = (word: TaggedWord, index: number): boolean =>
    index !== at &&
    !isHarmless(word) &&
    !hasRole(word, 'partly') &&
    !(index === 0 && word.status === 'proposed') &&
    !taken.some((party) => party && party.from <= index && index < party.to);
  const unexplained = (start: number, end: number): TaggedWord[] =>
    words.slice(start, end).filter((word, index) => isUnexplained(word, start + index));
  const ownFront = unexplained(from, Math.min(at, agent?.from ?? at, object?.from ?? at));
  const isOfThing =
    !stated && ownFront.some((word) => isUnknown(word) || NAMES_THING.test(word.symbol) || hasRole(word, 'piece'));
  const subject = stated ?? (isOfThing ? undefined : earlier?.subject);
  const subjectIsOlder =
    !object && (isPassive || agent !== undefined || (subject?.case === 'topic' && subject.records.length > 0));
  const older = object ?? (subjectIsOlder ? subject : undefined);
  const next = words.findIndex(({ verb }, index) => verb && index >= to);
  const tail = words.slice(to, next < 0 ? undefined : startOf(words, next, parties, to));
  const hasOwnWords =
    older === subject && subject !== undefined && unexplained(Math.max(from, subject.to), at).some(isUnknown);
  const inClause = words
    .slice(Math.min(from, older?.from ?? from), to)
    .flatMap((word) =>
      isAside(word) && !older?.notes.includes(word) && !agent?.notes.includes(word) ? (word.inner ?? []) : word,
    );
  const isOfOtherObject = !object && hasRole(words[skipNeutral(words, at - 1, -1)], 'object');
  return {
    at,
    from,
    to,
    verb: words[at]?.verb as ForeignVerb,
    isPassive: subjectIsOlder || isPassive,
    newer: agent ?? (subjectIsOlder ? undefined : subject),
    older,
    subject,
    isOfThing,
    isBarePassive:
      words[at]?.verb?.voice !== 'either' &&
      !(words[at]?.status && words[at + 1]?.origin === 'unknown') &&
      !words.slice(from, to + 1).some((word) => hasRole(word, 'by') && word.roles.length === 1),
    namesPiece: ownFront.some(saysPart),
    partial:
      Boolean(older?.isPiece) ||
      hasOwnWords ||
      (isPassive &&
        !subject &&
        words.slice(floor, from).some((word) => hasRole(word, 'partly') && word.text.length > 2)) ||
      (agent !== undefined && hasRole(words[at + 1], 'scope', 'for')) ||
      (isOfThing && subjectIsOlder) ||
      inClause.some(
        (word) =>
          hasRole(word, 'partly') ||
          (saysPart(word) && !(agent && word.start > (words[agent.from]?.start ?? 0)) && !agent?.isPiece),
      ),
    isOfOtherObject,
    isUnreal: isDenied(words, at, from, to) || (to === at + 1 && !agent && isEmptyField(words.slice(to))),
    isClear: (earlier?.isClear ?? true) && !unexplained(floor, to).length,
    tail,
  };
}

/** Only this many words of a sentence are read. It keeps the cost linear for very long sentences. */
export const LONGEST_SENTENCE = 150;

export function clausesOf(sentence: readonly TaggedWord[]): ForeignClause[] {
  if (!sentence.some(({ verb }) => verb)) return [];
  const words = sentence.slice(0, LONGEST_SENTENCE);
  const parties = partiesIn(words);
  const clauses: ForeignClause[] = [];
  for (const [at, { verb }] of words.entries())
    if (verb && at >= (clauses.at(-1)?.to ?? 0)) clauses.push(readClause(words, at, parties, clauses.at(-1)));
  // In "Supersedes: ADR-4 — amended in part", the second verb names no record, so it makes the first claim partial.
  const limits = (next: ForeignClause | undefined): boolean =>
    next !== undefined && !next.older && !next.newer && (next.partial || next.verb.relation === 'amend');
  return clauses.map((clause, order) =>
    clause.older?.records.length && limits(clauses[order + 1]) ? { ...clause, partial: true } : clause,
  );
}
