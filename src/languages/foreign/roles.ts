import { has, type Word } from './gloss.js';
import { type Party, partiesIn } from './parties.js';
import { isAside, isBreak, isNeutral, isUnknown, pastNeutral } from './word-kinds.js';

// Which party is a verb's agent, and which its object.

/** The party that the verb leads up to, with what stands between. */
function partyBehind(words: readonly Word[], at: number, parties: readonly Party[]): [Party, Word[]] | [] {
  const party = parties.find(({ from }) => from > at);
  const between = words.slice(at + 1, party?.from).filter((word) => !isNeutral(word));
  const isSmall = (word: Word): boolean => isBreak(word) || has(word, 'by', 'partly', 'see', 'of') || isAside(word);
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

/** `at` is the verb's index, and `from` where its part of the sentence begins. */
export function rolesOf(words: readonly Word[], at: number, from: number, parties: readonly Party[]): Roles {
  const { verb, status } = words[at] as Word;
  const [agent, object] = [caseInFront(parties, 'agent', from, at), caseInFront(parties, 'object', from, at)];
  const [behind, between = []] = agent || object ? [] : partyBehind(words, at, parties);
  const own = words.slice(from, pastNeutral(words, at + 1, 1) + 1);
  const isMarked = agent !== undefined || behind?.hasPreposition || own.some((word) => has(word, 'be', 'by'));
  const isVoiced = verb?.voice === 'passive' || (verb?.voice === 'either' && isMarked);
  if (behind?.hasPreposition) return { agent: behind, isPassive: verb?.voice !== 'active' };
  if (behind) {
    const second = parties.find((party) => party.from === pastNeutral(words, behind.to, 1));
    if (!behind.records.length && second && !isVoiced) return { inverted: behind, object: second, isPassive: false };
    const points = between.some((word) => has(word, 'see') || word.symbol === '→' || (isVoiced && isBreak(word)));
    // "Ha reemplazado a ADR-4" is active, and a status that opens with its participle is not.
    const opens = isVoiced && at === from && behind.from === at + 1;
    const isPassive = isVoiced || Boolean(status) || (verb?.voice === 'either' && points && between[0]?.symbol !== ':');
    if (points || opens) return { agent: isPassive ? behind : undefined, isPassive };
    const hasBe = own.some((word) => has(word, 'be'));
    return hasBe || between.some(({ symbol }) => symbol === ',')
      ? { isPassive: isVoiced }
      : { object: behind, isPassive: false };
  }
  const isLabel = words[at + 1]?.symbol === ':';
  const isPassive =
    !object && (isVoiced || (verb?.voice === 'either' && !isLabel && words[at + 1]?.origin !== 'unknown'));
  return { agent: agent ?? (isPassive ? partyInBrackets(words, at) : undefined), object, isPassive };
}
