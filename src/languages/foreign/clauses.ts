import { has, type Verb, type Word } from './gloss.js';
import { isNeutral, type Party, partiesIn, pastNeutral } from './parties.js';

// What one verb says, going by the cases of the parties around it. Word order differs, and those do not.

export interface Clause {
  verb: Verb;
  /** The verb's index in its sentence, and the words that belong to it. */
  at: number;
  from: number;
  to: number;
  isPassive: boolean;
  /** Absent where the sentence names no one in that place. */
  newer?: Party;
  older?: Party;
  subject?: Party;
  /** Its subject is something that the record speaks of. */
  isOfThing: boolean;
  /** It calls that a part or a section. */
  namesPiece: boolean;
  partial: boolean;
  /** Denied, supposed, asked, or an empty field. */
  isUnreal: boolean;
  /** Every word up to its end is known, and none qualifies it. */
  isClear: boolean;
  /** What follows the last party, to the end of the sentence or the next claim. */
  tail: Word[];
}

export const isBreak = (word: Word | undefined): boolean =>
  /^[,:—|/→]$/.test(word?.symbol ?? '') || has(word, 'but', 'because');
const isUnknown = ({ origin }: Word): boolean => origin === 'unknown';
export const saysPart = (word: Word): boolean => has(word, 'partly', 'piece') || word.symbol === '§';

/** One character may be part of any word, so it counts only beside the verb. */
const isSupposing = (word: Word): boolean => has(word, 'unreal') && word.text.length > 1;

/** Where the verb's part of the sentence begins. A comma behind a topic ends nothing. */
function startOf(words: readonly Word[], at: number, parties: readonly Party[], floor: number): number {
  const isInList = (index: number): boolean => parties.some(({ from, to }) => from <= index && index < to);
  const endsPart = (word: Word, index: number): boolean =>
    isBreak(word) && !isInList(index) && !has(words[index - 1], 'topic', 'object', 'byAfter', 'owns');
  return Math.max(floor, words.findLastIndex((word, index) => index < at && endsPart(word, index)) + 1);
}

/** The party that the verb leads up to, with what stands between. */
function partyBehind(words: readonly Word[], at: number, parties: readonly Party[]): [Party, Word[]] | [] {
  const party = parties.find(({ from }) => from > at);
  const between = words.slice(at + 1, party?.from).filter((word) => !isNeutral(word));
  const isSmall = (word: Word): boolean => isBreak(word) || has(word, 'by', 'partly', 'see', 'of') || isAside(word);
  const describes = party?.isPiece === true || party?.case === 'agent';
  const leadsUp = between.every(
    (word) => isSmall(word) || (describes && between.length < 20 && !word.verb && !isBreak(word)),
  );
  const crossesBreak = between.some(isBreak) && between.some(isUnknown);
  const isOfNextVerb =
    words[party?.to ?? -1]?.verb !== undefined || party?.case === 'topic' || party?.case === 'object';
  return party && leadsUp && !crossesBreak && !isOfNextVerb ? [party, between] : [];
}

const isAside = ({ symbol }: Word): boolean => symbol === 'ASIDE';

/** "置き換え済み（ADR-9）". */
function partyInBrackets(words: readonly Word[], at: number): Party | undefined {
  const index = pastNeutral(words, at + 1, 1);
  const inner = words[index]?.symbol === 'ASIDE' ? (words[index]?.inner ?? []) : [];
  const [party] = inner.some(({ verb }) => verb) ? [] : partiesIn(inner);
  const isPointer = (word: Word): boolean => isNeutral(word) || isBreak(word) || has(word, 'by', 'see', 'byAfter');
  if (!party?.records.length || !inner.slice(0, party.from).every(isPointer)) return undefined;
  const rest = inner.slice(party.to).filter((word) => !isPointer(word));
  return { ...party, notes: [...party.notes, ...rest], from: index, to: index + 1, case: 'agent', isPiece: false };
}

/** "Ersetzt durch: –" and "取代：无". */
function isEmptyField(after: readonly Word[]): boolean {
  const [first, ...rest] = after.filter((word) => !isNeutral(word) && !has(word, 'by'));
  const value = first?.symbol === ':' ? rest[0] : first;
  const isNothing = has(value, 'none', 'undecided', 'not') || value?.symbol === 'n/a';
  const isDash = value?.symbol === '—' && after.at(-1) === value;
  return isNothing || isDash || (first?.symbol === ':' && !value);
}

function isDenied(words: readonly Word[], { at, from, to }: Pick<Clause, 'at' | 'from' | 'to'>): boolean {
  const inFront = words.slice(from, at);
  const near = inFront.slice(inFront.findLastIndex(isUnknown) + 1);
  const [next, last] = [words[pastNeutral(words, at + 1, 1)], words.slice(to).filter((word) => !isNeutral(word))];
  const closesClause = has(last[0], 'not') && (!last[1]?.origin || has(last[1], 'partly'));
  // Behind particles, the verb goes on to its endings, and those may deny it.
  const endings = inFront.some((word) => has(word, 'object', 'byAfter')) ? last.slice(0, 8) : [];
  const ownEndings = endings.slice(0, endings.some(isBreak) ? endings.findIndex(isBreak) : undefined);
  return (
    [...near, next, ...ownEndings].some((word) => has(word, 'not', 'unreal')) ||
    closesClause ||
    words.slice(0, at).some(isSupposing) ||
    words.slice(at, to).some((word) => has(word, 'not') && word.text.length > 1 && words[to - 1]?.symbol === 'REF') ||
    has(
      last.find((word) => !isBreak(word)),
      'unreal',
    ) ||
    words.at(-1)?.symbol === '?'
  );
}

/** Where the verb's `object` or `agent` stands in front of it. */
function caseInFront(parties: readonly Party[], wanted: Party['case'], from: number, at: number): Party | undefined {
  return parties.findLast((party) => party.case === wanted && party.from >= from && party.to <= at);
}

interface Roles {
  agent?: Party;
  object?: Party;
  /** A subject that follows its verb: "Hiermit ersetzt diese Entscheidung ADR-4". */
  inverted?: Party;
  isPassive: boolean;
}

function rolesOf(words: readonly Word[], at: number, from: number, parties: readonly Party[]): Roles {
  const { verb, status } = words[at] as Word;
  const [agent, object] = [caseInFront(parties, 'agent', from, at), caseInFront(parties, 'object', from, at)];
  const [behind, between = []] = agent || object ? [] : partyBehind(words, at, parties);
  const own = words.slice(from, pastNeutral(words, at + 1, 1) + 1);
  const isMarked = agent !== undefined || behind?.case === 'agent' || own.some((word) => has(word, 'be', 'by'));
  const isVoiced = verb?.voice === 'passive' || (verb?.voice === 'either' && isMarked);
  if (behind?.case === 'agent') return { agent: behind, isPassive: verb?.voice !== 'active' };
  if (behind) {
    const second = parties.find((party) => party.from === pastNeutral(words, behind.to, 1));
    if (!behind.records.length && second && !isVoiced) return { inverted: behind, object: second, isPassive: false };
    const points = between.some((word) => has(word, 'see') || word.symbol === '→' || (isVoiced && isBreak(word)));
    // "Ha reemplazado a ADR-4" is active, and a status that opens with its participle is not.
    const opens = isVoiced && at === from && behind.from === at + 1;
    if (points || opens)
      return { agent: isVoiced || status ? behind : undefined, isPassive: isVoiced || Boolean(status) };
    const hasBe = own.some((word) => has(word, 'be'));
    return hasBe || between.some(({ symbol }) => symbol === ',')
      ? { isPassive: isVoiced }
      : { object: behind, isPassive: false };
  }
  const isLabel = words[at + 1]?.symbol === ':';
  const isPassive =
    !object && (isVoiced || (verb?.voice === 'either' && !isLabel && !(words[at + 1]?.origin === 'unknown')));
  return { agent: agent ?? (isPassive ? partyInBrackets(words, at) : undefined), object, isPassive };
}

/** A word that says nothing against a plain claim, wherever it stands. */
export function isHarmless(word: Word): boolean {
  const isMark = isBreak(word) && !word.origin;
  const isStatus = /^(?:accepted|implemented|amended|deprecated|superseded)$/.test(word.status ?? '');
  const isDated = isAside(word) && (word.inner ?? []).every(isHarmless);
  return (
    isNeutral(word) || isMark || isStatus || isDated || has(word, 'by', 'byAfter', 'object', 'topic', 'and', 'see')
  );
}

function readClause(
  words: readonly Word[],
  at: number,
  parties: readonly Party[],
  earlier: Clause | undefined,
): Clause {
  const floor = earlier?.to ?? 0;
  const from = startOf(words, at, parties, floor);
  const { agent, object, inverted, isPassive } = rolesOf(words, at, from, parties);
  const end = Math.max(at + 1, agent?.to ?? 0, object?.to ?? 0);
  const to = has(words[pastNeutral(words, end, 1)], 'partly') ? pastNeutral(words, end, 1) + 1 : end;
  const others = parties.filter(
    (party) => party.to <= at && party.from >= floor && party !== agent && party !== object,
  );
  const stated = inverted ?? others.findLast((party) => party.case !== 'agent' && party.case !== 'object');
  const taken = [agent, object, stated];
  const isLoose = (word: Word, index: number): boolean =>
    index !== at &&
    !isHarmless(word) &&
    !has(word, 'partly') &&
    !(index === 0 && word.status === 'proposed') &&
    !taken.some((party) => party && party.from <= index && index < party.to);
  const loose = (start: number, end: number): Word[] =>
    words.slice(start, end).filter((word, index) => isLoose(word, start + index));
  const ownFront = loose(from, Math.min(at, agent?.from ?? at, object?.from ?? at));
  const isOfThing =
    !stated &&
    ownFront.some((word) => isUnknown(word) || /CODE|QUOTE|NUMBER|§/.test(word.symbol) || has(word, 'piece'));
  const subject = stated ?? (isOfThing ? undefined : earlier?.subject);
  const subjectIsOlder = !object && (isPassive || agent !== undefined || subject?.case === 'topic');
  const older = object ?? (subjectIsOlder ? subject : undefined);
  const next = words.findIndex(({ verb }, index) => verb && index >= to);
  const tail = words.slice(to, next < 0 ? undefined : startOf(words, next, parties, to));
  const hasOwnWords =
    older === subject && subject !== undefined && loose(Math.max(from, subject.to), at).some(isUnknown);
  const inClause = words
    .slice(Math.min(from, older?.from ?? from), to)
    .flatMap((word) =>
      isAside(word) && !older?.notes.includes(word) && !agent?.notes.includes(word) ? (word.inner ?? []) : word,
    );
  const clause = { at, from, to };
  return {
    ...clause,
    verb: words[at]?.verb as Verb,
    isPassive: subjectIsOlder || isPassive,
    newer: agent ?? (subjectIsOlder ? undefined : subject),
    older,
    subject,
    isOfThing,
    namesPiece: ownFront.some(saysPart),
    partial:
      Boolean(older?.isPiece) ||
      hasOwnWords ||
      (isOfThing && subjectIsOlder) ||
      inClause.some(
        (word) =>
          has(word, 'partly') ||
          (saysPart(word) && !(agent && word.start > (words[agent.from]?.start ?? 0)) && !agent?.isPiece),
      ),
    isUnreal:
      isDenied(words, clause) ||
      (to === at + 1 && !agent && isEmptyField(words.slice(at + 1).filter(({ symbol }) => symbol !== '.'))),
    isClear: (earlier?.isClear ?? true) && !loose(floor, to).length,
    tail,
  };
}

/** No clause reaches further, in words. Keeps the cost of an endless sentence linear. */
const LONGEST_SENTENCE = 150;

export function clausesOf(sentence: readonly Word[]): Clause[] {
  if (!sentence.some(({ verb }) => verb)) return [];
  const words = sentence.slice(0, LONGEST_SENTENCE);
  const parties = partiesIn(words);
  const clauses: Clause[] = [];
  for (const [at, { verb }] of words.entries())
    if (verb && at >= (clauses.at(-1)?.to ?? 0)) clauses.push(readClause(words, at, parties, clauses.at(-1)));
  return clauses;
}
