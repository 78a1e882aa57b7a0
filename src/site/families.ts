import { addTo, uniqueBy } from '../base/collections.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { standingSupersessions } from '../log/supersessions.js';

export interface Tie {
  older: DecisionRecord;
  newer: DecisionRecord;
  kind: 'supersedes' | 'supersedes in part' | 'amends';
  /** The newer record is only proposed. */
  pending: boolean;
}

/** The supersessions and amendments of each record that has any, in both directions. */
export type Ties = ReadonlyMap<DecisionRecord, readonly Tie[]>;

export function tiesIn(logs: LogSet): Ties {
  const all = [
    ...standingSupersessions(logs).map(({ older, newer, partial, state }): Tie => {
      return { older, newer, kind: partial ? 'supersedes in part' : 'supersedes', pending: state === 'pending' };
    }),
    ...logs.amendments.map(({ older, newer, pending }): Tie => ({ older, newer, kind: 'amends', pending })),
  ];
  const ties = new Map<DecisionRecord, Tie[]>();
  for (const tie of uniqueBy(all, ({ older, newer }) => `${older.path}\0${newer.path}`))
    if (tie.older !== tie.newer) for (const end of [tie.older, tie.newer]) addTo(ties, end, tie);
  return ties;
}

/** The record and its `most` nearest relatives, nearest first. */
export function relativesOf(ties: Ties, record: DecisionRecord, most = Infinity): Set<DecisionRecord> {
  const found = new Set([record]);
  for (const one of found)
    for (const { older, newer } of ties.get(one) ?? []) {
      if (found.size > most) return found;
      found.add(older).add(newer);
    }
  return found;
}

/** The records that ties join, the largest family first. */
export function familiesIn(ties: Ties, records: readonly DecisionRecord[]): Set<DecisionRecord>[] {
  const placed = new Set<DecisionRecord>();
  const families = records.flatMap((record) => {
    if (placed.has(record) || !ties.has(record)) return [];
    const family = relativesOf(ties, record);
    for (const member of family) placed.add(member);
    return family;
  });
  return families.sort((a, b) => b.size - a.size);
}
