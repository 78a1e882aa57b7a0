import { addTo, unique } from '../base/collections.js';
import type { DecisionRecord, LogSet, Relation } from './model.js';

/**
 * True if the supersession should be shown. A void one (its newer record is rejected, for example) is hidden, unless
 * the older record is marked superseded and states it too.
 */
function isShown({ state, older, claims }: Relation): boolean {
  return state !== 'void' || (older.status === 'superseded' && claims.some(({ author }) => author === older));
}

/** Returns the relations to show: supersessions, then amendments, then relations with external records. */
export function relationsIn({ supersessions, amendments, crossings = [] }: LogSet): Relation[] {
  return [...supersessions.filter(isShown), ...amendments, ...crossings];
}

/** What a relation does to its older record. */
export type Effect = 'superseded' | 'superseded in part' | 'amended';

export function effectOfRelation({ kind, partial }: Pick<Relation, 'kind' | 'partial'>): Effect {
  return kind === 'amends' ? 'amended' : partial ? 'superseded in part' : 'superseded';
}

const BY_RECORD = new WeakMap<LogSet, Map<DecisionRecord, Relation[]>>();

/** Returns the relations in which the record is either the older or the newer one. */
export function relationsAround(logs: LogSet, record: DecisionRecord): Relation[] {
  const home = record.log.external?.logs() ?? logs;
  return home === logs
    ? relationsWithin(logs, record)
    : unique([...relationsWithin(home, record), ...relationsWithin(logs, record)]);
}

function relationsWithin(logs: LogSet, record: DecisionRecord): Relation[] {
  let byRecord = BY_RECORD.get(logs);
  if (!byRecord) {
    byRecord = new Map();
    for (const pair of relationsIn(logs))
      for (const end of unique([pair.older, pair.newer])) addTo(byRecord, end, pair);
    BY_RECORD.set(logs, byRecord);
  }
  return byRecord.get(record) ?? [];
}

/** Returns the relations in which the record is the older one, so it is superseded or amended. */
export function relationsOn(logs: LogSet, record: DecisionRecord): Relation[] {
  return relationsAround(logs, record).filter(({ older }) => older === record);
}

/**
 * Returns `members` and the records connected to them by relations, nearest first. Stops once it has more than `most`.
 */
export function familyOf(logs: LogSet, members: readonly DecisionRecord[], most = Infinity): Set<DecisionRecord> {
  const found = new Set(members);
  for (const one of found)
    for (const { older, newer } of relationsAround(logs, one)) {
      if (found.size > most) return found;
      found.add(older).add(newer);
    }
  return found;
}

/** Groups the records that are connected by relations into families, largest first. */
export function familiesIn(logs: LogSet): Set<DecisionRecord>[] {
  const placed = new Set<DecisionRecord>();
  const families = logs.records.flatMap((record) => {
    const family = familyOf(logs, placed.has(record) ? [] : [record]);
    for (const member of family) placed.add(member);
    return family.size > 1 ? family : [];
  });
  return families.sort((a, b) => b.size - a.size);
}

/** Returns the record with everything that it supersedes or is superseded by, directly or indirectly. Oldest first. */
export function supersessionChain(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const towards = (end: 'older' | 'newer'): DecisionRecord[] => {
    const found = new Set([record]);
    for (const one of found)
      for (const pair of relationsAround(logs, one)) if (pair.kind === 'supersedes') found.add(pair[end]);
    return [...found];
  };
  return unique([...towards('older').reverse(), ...towards('newer')]);
}
