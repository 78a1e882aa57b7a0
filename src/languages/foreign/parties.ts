import { isReference } from '../en/claims/phrases.js';
import { hasRole, type TaggedWord } from './tagging.js';
import { isNeutral, skipNeutral } from './word-kinds.js';

// Finds the records that a sentence names, and derives each one's grammatical role from its prepositions and particles.

type GrammaticalCase = 'agent' | 'object' | 'topic';

/**
 * One side of a claim: a list of records, or "this record" if `records` is empty. Its words run from index `from` up to
 * `to`.
 */
export interface ClauseParty {
  records: TaggedWord[];
  /** The text in brackets or quotes that follows the references. */
  notes: TaggedWord[];
  from: number;
  to: number;
  case?: GrammaticalCase;
  /**
   * True if `case` comes from a preposition before the records. Otherwise it comes from a particle after them, and
   * applies only to a verb that follows.
   */
  hasPreposition?: true;
  /** True if only a part of the record is meant. */
  isPiece: boolean;
}

const isNote = (word: TaggedWord | undefined): boolean => word?.symbol === 'ASIDE' || word?.symbol === 'QUOTE';
const isListSeparator = (word: TaggedWord | undefined): boolean =>
  hasRole(word, 'and') || /^[,/&+]$/.test(word?.symbol ?? '');

function listAt(words: readonly TaggedWord[], from: number): ClauseParty {
  const party: ClauseParty = { records: [], notes: [], from, to: from, isPiece: false };
  for (let at = from; isReference(words[at]); ) {
    party.records.push(words[at++] as TaggedWord);
    while (isNote(words[at])) party.notes.push(words[at++] as TaggedWord);
    party.to = at;
    while (isListSeparator(words[at])) at++;
    at = at > party.to ? skipNeutral(words, at, 1) : at;
    // In "replaced by ADR-4, ADR-5 で…" and "…, ADR-5 sigue vigente" ("is still in force"), ADR-5 starts a new clause
    // and is not part of the list.
    const opensClause = hasRole(words[at + 1], 'be', 'stands', 'topic') || words[at + 1]?.verb;
    if (at === party.to || (opensClause && words.slice(0, from).some(({ verb }) => verb))) break;
  }
  return party;
}

function particleCase(word: TaggedWord | undefined): GrammaticalCase | undefined {
  return hasRole(word, 'object')
    ? 'object'
    : hasRole(word, 'topic')
      ? 'topic'
      : hasRole(word, 'byAfter')
        ? 'agent'
        : undefined;
}

/** Sets the party's grammatical case from the particles after it. `until` is the index of the next party or verb. */
function withCaseFromParticle(party: ClauseParty, words: readonly TaggedWord[], until: number): ClauseParty {
  const behind = words.slice(party.to, until).filter((word) => !isNeutral(word));
  // In "이 결정은 ADR-9가 대체한다" ("as for this decision, ADR-9 replaces it"), the object comes first as the topic, and ADR-9
  // is the agent.
  const acts =
    behind.length === 1 && hasRole(behind[0], 'doer') && party.records.length > 0 && !words[until + 1]?.origin;
  if (acts && words[until]?.verb && words[until].verb.voice !== 'passive') return { ...party, case: 'agent' };
  const first = particleCase(behind[0]);
  // A syllable of an unknown word can look like a particle, so use the last particle.
  const last = particleCase(behind.findLast(particleCase));
  const isDirect = first !== undefined && (first !== 'agent' || last === first || !party.records.length);
  if (isDirect) return { ...party, case: first };
  return { ...party, case: last, isPiece: hasRole(behind[0], 'owns') || last !== undefined };
}

/**
 * Sets the party's grammatical case from the preposition before it. `since` is the index at which the previous party or
 * verb ends.
 */
function withCaseFromPreposition(party: ClauseParty, words: readonly TaggedWord[], since: number): ClauseParty {
  const nearest = words[skipNeutral(words, party.from - 1, -1)];
  const isOwner = hasRole(nearest, 'of');
  const isAgent =
    (hasRole(nearest, 'by') &&
      !(
        isOwner && words.slice(since, party.from).some((word) => word.origin === 'unknown' || hasRole(word, 'piece'))
      )) ||
    (nearest?.symbol === ':' && hasRole(words[words.indexOf(nearest) - 1], 'by')) ||
    (isOwner && words[since - 1]?.verb !== undefined && hasRole(words[skipNeutral(words, since, 1)], 'by'));
  return isAgent ? { ...party, case: 'agent', hasPreposition: true } : { ...party, isPiece: party.isPiece || isOwner };
}

/** Merges a list of parts, such as "the limits of ADR-3 and the retries of ADR-4", into one party. */
function withPiecesJoined(parties: readonly ClauseParty[], words: readonly TaggedWord[]): ClauseParty[] {
  const joined: ClauseParty[] = [];
  for (const party of parties) {
    const last = joined.at(-1);
    const between = words.slice(last?.to, party.from);
    const isOneList =
      last?.isPiece &&
      party.isPiece &&
      [last, party].every(({ records }) => records.length) &&
      (hasRole(words[party.to], 'owns') ? between.slice(-1) : between).some(isListSeparator) &&
      !between.some(({ verb }) => verb) &&
      !words.slice(last.to).some((word) => hasRole(word, 'stands'));
    if (isOneList)
      joined[joined.length - 1] = { ...party, from: last.from, records: [...last.records, ...party.records] };
    else joined.push(party);
  }
  return joined;
}

export function partiesIn(words: readonly TaggedWord[]): ClauseParty[] {
  const parties: ClauseParty[] = [];
  for (let at = 0; at < words.length; at++) {
    const isSelf = hasRole(words[at], 'self');
    if (!isSelf && !isReference(words[at])) continue;
    const party = isSelf ? { records: [], notes: [], from: at, to: at + 1, isPiece: false } : listAt(words, at);
    parties.push(party);
    at = party.to - 1;
  }
  const marked = parties.map((party, order) => {
    const [earlier, later] = [parties[order - 1]?.to ?? 0, parties[order + 1]?.from ?? words.length];
    const nextVerb = words.findIndex(({ verb }, at) => verb && at >= party.to);
    const lastVerb = words.findLastIndex(({ verb }, at) => verb && at < party.from);
    // Particles come before their verb, so search no further than the next verb.
    const until = nextVerb < 0 ? party.to + 1 : Math.min(later, nextVerb);
    return withCaseFromPreposition(withCaseFromParticle(party, words, until), words, Math.max(earlier, lastVerb + 1));
  });
  return withPiecesJoined(marked, words);
}
