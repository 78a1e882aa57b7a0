import { addTo, unique } from '../base/collections.js';
import type { DecisionRecord, LogSet, Relation } from './model.js';

/** A rejected record's claim is no supersession, unless the older record was retired on the strength of it. */
function stands({ state, older, claims }: Relation): boolean {
  return state !== 'void' || (older.status === 'superseded' && claims.some(({ author }) => author === older));
}

/** The relations that are shown: supersessions, and then amendments. */
export function relationsIn({ supersessions, amendments, crossings = [] }: LogSet): Relation[] {
  return [...supersessions.filter(stands), ...amendments, ...crossings];
}

/** What a relation does to its older record. */
export type Effect = 'superseded' | 'superseded in part' | 'amended';

export function passiveOf({ kind, partial }: Pick<Relation, 'kind' | 'partial'>): Effect {
  return kind === 'amends' ? 'amended' : partial ? 'superseded in part' : 'superseded';
}

const BY_RECORD = new WeakMap<LogSet, Map<DecisionRecord, Relation[]>>();

/** Those that a record takes part in, as the older or the newer one. */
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

/** Those in which it is the older one. */
export function relationsOn(logs: LogSet, record: DecisionRecord): Relation[] {
  return relationsAround(logs, record).filter(({ older }) => older === record);
}

/** These records and their `most` nearest relatives, nearest first. */
export function familyOf(logs: LogSet, members: readonly DecisionRecord[], most = Infinity): Set<DecisionRecord> {
  const found = new Set(members);
  for (const one of found)
    for (const { older, newer } of relationsAround(logs, one)) {
      if (found.size > most) return found;
      found.add(older).add(newer);
    }
  return found;
}

/** The records that relations join, the largest family first. */
export function familiesIn(logs: LogSet): Set<DecisionRecord>[] {
  const placed = new Set<DecisionRecord>();
  const families = logs.records.flatMap((record) => {
    const family = familyOf(logs, placed.has(record) ? [] : [record]);
    for (const member of family) placed.add(member);
    return family.size > 1 ? family : [];
  });
  return families.sort((a, b) => b.size - a.size);
}

/** What the record supersedes at any remove, the record, and what supersedes it. Oldest first. */
export function lineOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const towards = (end: 'older' | 'newer'): DecisionRecord[] => {
    const found = new Set([record]);
    for (const one of found)
      for (const pair of relationsAround(logs, one)) if (pair.kind === 'supersedes') found.add(pair[end]);
    return [...found];
  };
  return unique([...towards('older').reverse(), ...towards('newer')]);
}
