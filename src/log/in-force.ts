import { groupBy, unique } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import type { EnforcedPattern } from '../record/facts.js';
import { waives } from '../record/waivers.js';
import type { Amendment, DecisionRecord, LogSet, Supersession } from './model.js';
import { isProven } from './supersessions.js';

const REPLACED_BY = new WeakMap<LogSet, Map<DecisionRecord, Supersession[]>>();

function pairsOn(logs: LogSet, record: DecisionRecord): Supersession[] {
  let pairs = REPLACED_BY.get(logs);
  if (!pairs) {
    pairs = groupBy(
      logs.supersessions.filter(({ state }) => state !== 'void'),
      ({ older }) => older,
    );
    REPLACED_BY.set(logs, pairs);
  }
  return pairs.get(record) ?? [];
}

/** Decided, and not retired. In a log that states no status, that is every record that nothing supersedes. */
export function isInForce(logs: LogSet, record: DecisionRecord): boolean {
  const isReplaced = (pair: Supersession): boolean => pair.state === 'effective' && isProven(pair);
  return (record.status === 'accepted' || record.status === 'none') && !pairsOn(logs, record).some(isReplaced);
}

export function isEnforcing(logs: LogSet, record: DecisionRecord): boolean {
  return record.status === 'accepted' && isInForce(logs, record);
}

/** A waiver in the record switches a pattern off for all code. */
export function unwaivedPatterns({ facts }: DecisionRecord): EnforcedPattern[] {
  return facts.enforces?.filter(({ line }) => !waives(facts, line, 'violated-decision')) ?? [];
}

/** The patterns that code is held to for this record. A successor does not take them over. */
export function patternsInForce(logs: LogSet, record: DecisionRecord): EnforcedPattern[] {
  return record.facts.enforces && isEnforcing(logs, record)
    ? unwaivedPatterns(record).filter(({ fault }) => !fault)
    : [];
}

/** Every record that has taken its place, or that of one which did. */
export function successorsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const chain = new Set([record]);
  for (const link of chain) {
    const pairs = isInForce(logs, link) || (link !== record && !isRetired(link.status)) ? [] : pairsOn(logs, link);
    const whole = pairs.filter(({ partial }) => !partial);
    for (const { newer } of whole.length ? whole : pairs) chain.add(newer);
  }
  chain.delete(record);
  return [...chain];
}

/** What is in force for this record's matter: itself, or what has taken its place. */
export function inForceFor(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  // What replaces a part of a proposal does not stand for all of it.
  const isReplaced = isRetired(record.status) || pairsOn(logs, record).some(({ partial }) => !partial);
  const chain = isInForce(logs, record) ? [record] : isReplaced ? successorsOf(logs, record) : [];
  return chain.filter((one) => isInForce(logs, one) && !one.facts.unreadable);
}

/** The same, without the record itself. */
export function replacementsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return inForceFor(logs, record).filter((one) => one !== record);
}

/** Where that chain ends. */
export function currentSuccessors(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return successorsOf(logs, record).filter(
    (one) => isInForce(logs, one) || one.status === 'proposed' || one.status === 'other',
  );
}

const AMENDED_BY = new WeakMap<LogSet, Map<DecisionRecord, Amendment[]>>();

/** The records in force that change a part of one in force. One that has been replaced counts by what took its place. */
export function changersOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const amendments = AMENDED_BY.get(logs) ?? groupBy(logs.amendments, ({ older }) => older);
  AMENDED_BY.set(logs, amendments);
  const pairs = isInForce(logs, record) ? [...pairsOn(logs, record), ...(amendments.get(record) ?? [])] : [];
  return unique(pairs.flatMap(({ newer }) => inForceFor(logs, newer))).filter((one) => one !== record);
}
