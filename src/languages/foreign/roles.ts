import { type ClauseParty, partiesIn } from './parties.js';
import { hasRole, type TaggedWord } from './tagging.js';
import { isAside, isBreak, isNeutral, isUnknown, skipNeutral } from './word-kinds.js';

// Decides which records are a verb's agent (the newer record) and which are its object (the older one).

/** Returns the party after the verb and the words in between. Empty if that party does not belong to this verb. */
function partyBehind(
  words: readonly TaggedWord[],
  at: number,
  parties: readonly ClauseParty[],
): [ClauseParty, TaggedWord[]] | [] {
  const party = parties.find(({ from }) => from > at);
  const between = words.slice(at + 1, party?.from).filter((word) => !isNeutral(word));
  const isSmall = (word: TaggedWord): boolean =>
    isBreak(word) || hasRole(word, 'by', 'partly', 'see', 'of') || isAside(word);
  const describes = party?.isPiece || party?.hasPreposition;
  const leadsUp = between.every(
    (word) => isSmall(word) || (describes && between.length < 20 && !word.verb && !isBreak(word)),
  );
  const isLabel = words[at]?.verb?.voice === 'active' && between[0]?.symbol === ':';
  const crossesBreak = between.slice(Number(isLabel)).some(isBreak) && between.some(isUnknown);
  const hasParticle = party?.case !== undefined && !party.hasPreposition;
  const isOfNextVerb = words[party?.to ?? -1]?.verb !== undefined || hasParticle;
  return party && leadsUp && !crossesBreak && (!isOfNextVerb || words[at + 1]?.symbol === ':') ? [party, between] : [];
}

/** Finds a successor in brackets after the verb, as in "置き換え済み（ADR-9）" ("Superseded (ADR-9)"). */
function partyInBrackets(words: readonly TaggedWord[], at: number): ClauseParty | undefined {
  const index = skipNeutral(words, at + 1, 1);
  const inner = words[index]?.symbol === 'ASIDE' ? (words[index]?.inner ?? []) : [];
  const [party] = inner.some(({ verb }) => verb) ? [] : partiesIn(inner);
  const isPointer = (word: TaggedWord): boolean =>
    isNeutral(word) || isBreak(word) || hasRole(word, 'by', 'see', 'byAfter');
  if (!party?.records.length || !inner.slice(0, party.from).every(isPointer)) return undefined;
  const rest = inner.slice(party.to).filter((word) => !isPointer(word));
  return { ...party, notes: [...party.notes, ...rest], from: index, to: index + 1, case: 'agent', isPiece: false };
}

/** Returns the last party with the wanted grammatical case between the start of the clause and the verb. */
function caseInFront(
  parties: readonly ClauseParty[],
  wanted: ClauseParty['case'],
  from: number,
  at: number,
): ClauseParty | undefined {
  return parties.findLast((party) => party.case === wanted && party.from >= from && party.to <= at);
}

interface Roles {
  agent?: ClauseParty;
  object?: ClauseParty;
  /** A subject that follows its verb, such as "diese Entscheidung" in "Hiermit ersetzt diese Entscheidung ADR-4". */
  inverted?: ClauseParty;
  isPassive: boolean;
}

/** Finds the agent, object and voice of the verb at index `at`. `from` is the index at which its clause starts. */
export function rolesOf(
  words: readonly TaggedWord[],
  at: number,
  from: number,
  parties: readonly ClauseParty[],
): Roles {
  const { verb, status } = words[at] as TaggedWord;
  const [agent, object] = [caseInFront(parties, 'agent', from, at), caseInFront(parties, 'object', from, at)];
  const [behind, between = []] = agent || object ? [] : partyBehind(words, at, parties);
  const own = words.slice(from, skipNeutral(words, at + 1, 1) + 1);
  const isMarked = agent !== undefined || behind?.hasPreposition || own.some((word) => hasRole(word, 'be', 'by'));
  const isVoiced = verb?.voice === 'passive' || (verb?.voice === 'either' && isMarked);
  if (behind?.hasPreposition) return { agent: behind, isPassive: verb?.voice !== 'active' };
  if (behind) {
    const second = parties.find((party) => party.from === skipNeutral(words, behind.to, 1));
    if (!behind.records.length && second && !isVoiced) return { inverted: behind, object: second, isPassive: false };
    const points = between.some((word) => hasRole(word, 'see') || word.symbol === '→' || (isVoiced && isBreak(word)));
    // A participle directly before a record is active in "Ha reemplazado a ADR-4" ("has replaced ADR-4"), but passive
    // if it is the first word of a status.
    const opens = isVoiced && at === from && behind.from === at + 1;
    const isPassive = isVoiced || Boolean(status) || (verb?.voice === 'either' && points && between[0]?.symbol !== ':');
    if (points || opens) return { agent: isPassive ? behind : undefined, isPassive };
    const hasBe = own.some((word) => hasRole(word, 'be'));
    return hasBe || between.some(({ symbol }) => symbol === ',')
      ? { isPassive: isVoiced }
      : { object: behind, isPassive: false };
  }
  const isLabel = words[at + 1]?.symbol === ':';
  const isPassive =
    !object && (isVoiced || (verb?.voice === 'either' && !isLabel && words[at + 1]?.origin !== 'unknown'));
  return { agent: agent ?? (isPassive ? partyInBrackets(words, at) : undefined), object, isPassive };
}
