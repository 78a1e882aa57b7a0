import { unique } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import type { EnforcedPattern } from '../record/facts.js';
import { waives } from '../record/waivers.js';
import { relationsOn } from './family.js';
import type { DecisionRecord, LogSet, Relation } from './model.js';

/**
 * Whether a record is in force. `open` means proposed. `other` means that the status is not understood or the file is
 * unreadable.
 */
export type RecordStanding = 'in-force' | 'open' | 'other' | 'retired';

/**
 * Returns the certain relations that currently supersede or amend a record. A pending one counts only if the record is
 * already retired and states the relation itself.
 */
function activeRelationsOn(logs: LogSet, record: DecisionRecord): Relation[] {
  const isNamed = ({ claims }: Relation): boolean =>
    isRetired(record.status) && claims.some(({ author }) => author === record);
  return relationsOn(logs, record).filter(
    (pair) => pair.certain && (pair.state === 'effective' || (pair.state === 'pending' && isNamed(pair))),
  );
}

/**
 * Decides whether a record is in force; all other code relies on this function. A record without a status is in force
 * unless it is superseded.
 */
export function standingOf(
  logs: LogSet,
  record: DecisionRecord,
  status = record.facts.unreadable ? 'other' : record.status,
): RecordStanding {
  if (isRetired(status) || activeRelationsOn(logs, record).some(({ partial }) => !partial)) return 'retired';
  return status === 'other' ? 'other' : status === 'proposed' ? 'open' : 'in-force';
}

export function isInForce(logs: LogSet, record: DecisionRecord): boolean {
  return standingOf(logs, record) === 'in-force';
}

export function isEnforcing(logs: LogSet, record: DecisionRecord): boolean {
  return record.status === 'accepted' && isInForce(logs, record);
}

/**
 * Returns the record's enforced patterns, except those that a waiver in the record itself switches off for all code.
 */
export function unwaivedPatterns({ facts }: DecisionRecord): EnforcedPattern[] {
  return facts.enforces?.filter(({ line }) => !waives(facts, line, 'violated-decision')) ?? [];
}

/** Returns the patterns that code must obey because of this record. A successor does not inherit them. */
export function patternsInForce(logs: LogSet, record: DecisionRecord): EnforcedPattern[] {
  return record.facts.enforces && isEnforcing(logs, record) && (record.log.external?.enforce ?? true)
    ? unwaivedPatterns(record).filter(({ fault }) => !fault)
    : [];
}

/** Returns every record that has replaced this one, directly or through other successors. */
export function successorsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const chain = new Set([record]);
  for (const link of chain) {
    if (standingOf(logs, link) !== 'retired') continue;
    const pairs = activeRelationsOn(logs, link).filter(({ kind }) => kind === 'supersedes');
    const whole = pairs.filter(({ partial }) => !partial);
    for (const { newer } of whole.length ? whole : pairs) chain.add(newer);
  }
  chain.delete(record);
  return [...chain];
}

/** Returns the record itself if it is in force, and otherwise its successors that are in force. */
export function inForceFor(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return [record, ...successorsOf(logs, record)].filter((one) => isInForce(logs, one));
}

/** Returns the record's successors that are in force. */
export function replacementsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return inForceFor(logs, record).filter((one) => one !== record);
}

/** Returns the record's successors that are not retired, including those not yet in force, such as proposals. */
export function currentSuccessors(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return successorsOf(logs, record).filter((one) => standingOf(logs, one) !== 'retired');
}

/**
 * Returns the records in force that amend or partly supersede this record. If such a record was itself replaced, its
 * successors are returned instead. Empty if this record is not in force.
 */
export function changersOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const pairs = isInForce(logs, record) ? activeRelationsOn(logs, record) : [];
  return unique(pairs.flatMap(({ newer }) => inForceFor(logs, newer))).filter((one) => one !== record);
}

/** Returns the uncertain relations that would change what is in force for this record if they were true. */
export function uncertainRelationsOn(logs: LogSet, record: DecisionRecord): Relation[] {
  const doubts = relationsOn(logs, record).filter(({ certain, state }) => !certain && state === 'effective');
  if (!doubts.length || replacementsOf(logs, record).length) return [];
  const known = changersOf(logs, record);
  const wouldChangeResult = ({ kind, partial, newer }: Relation): boolean =>
    isRetired(record.status) ? kind === 'supersedes' : !partial || !known.includes(newer);
  return doubts.filter((pair) => wouldChangeResult(pair) && (!pair.partial || inForceFor(logs, pair.newer).length > 0));
}
