import { unique } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import type { EnforcedPattern } from '../record/facts.js';
import { waives } from '../record/waivers.js';
import { relationsOn } from './family.js';
import type { DecisionRecord, LogSet, Relation } from './model.js';

/** `open` is a proposal. `other` has a status that is not understood, or cannot be read. */
export type Standing = 'in-force' | 'open' | 'other' | 'retired';

/** The relations that act on a record. A proposal takes the place of nothing, unless the record already names it. */
function actingOn(logs: LogSet, record: DecisionRecord): Relation[] {
  const isNamed = ({ claims }: Relation): boolean =>
    isRetired(record.status) && claims.some(({ author }) => author === record);
  return relationsOn(logs, record).filter(
    (pair) => pair.certain && (pair.state === 'effective' || (pair.state === 'pending' && isNamed(pair))),
  );
}

/** The one answer to what is in force. In a log that states no status, that is every record that nothing supersedes. */
export function standingOf(
  logs: LogSet,
  record: DecisionRecord,
  status = record.facts.unreadable ? 'other' : record.status,
): Standing {
  if (isRetired(status) || actingOn(logs, record).some(({ partial }) => !partial)) return 'retired';
  return status === 'other' ? 'other' : status === 'proposed' ? 'open' : 'in-force';
}

export function isInForce(logs: LogSet, record: DecisionRecord): boolean {
  return standingOf(logs, record) === 'in-force';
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
  return record.facts.enforces && isEnforcing(logs, record) && (record.log.external?.enforce ?? true)
    ? unwaivedPatterns(record).filter(({ fault }) => !fault)
    : [];
}

/** Every record that has taken its place, or that of one which did. */
export function successorsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const chain = new Set([record]);
  for (const link of chain) {
    if (standingOf(logs, link) !== 'retired') continue;
    const pairs = actingOn(logs, link).filter(({ kind }) => kind === 'supersedes');
    const whole = pairs.filter(({ partial }) => !partial);
    for (const { newer } of whole.length ? whole : pairs) chain.add(newer);
  }
  chain.delete(record);
  return [...chain];
}

/** What is in force for this record's matter: itself, or what has taken its place. */
export function inForceFor(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return [record, ...successorsOf(logs, record)].filter((one) => isInForce(logs, one));
}

/** The same, without the record itself. */
export function replacementsOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return inForceFor(logs, record).filter((one) => one !== record);
}

/** Where that chain ends, also in a record that is not yet in force. */
export function currentSuccessors(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  return successorsOf(logs, record).filter((one) => standingOf(logs, one) !== 'retired');
}

/** The records in force that change a part of one in force. One that has been replaced counts by what took its place. */
export function changersOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const pairs = isInForce(logs, record) ? actingOn(logs, record) : [];
  return unique(pairs.flatMap(({ newer }) => inForceFor(logs, newer))).filter((one) => one !== record);
}

/** The uncertain relations that would change what is in force for this record, if they held. */
export function doubtsOn(logs: LogSet, record: DecisionRecord): Relation[] {
  const doubts = relationsOn(logs, record).filter(({ certain, state }) => !certain && state === 'effective');
  if (!doubts.length || replacementsOf(logs, record).length) return [];
  const known = changersOf(logs, record);
  const isNews = ({ kind, partial, newer }: Relation): boolean =>
    isRetired(record.status) ? kind === 'supersedes' : !partial || !known.includes(newer);
  return doubts.filter((pair) => isNews(pair) && (!pair.partial || inForceFor(logs, pair.newer).length > 0));
}
