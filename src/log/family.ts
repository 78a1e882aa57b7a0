import { addTo, unique } from '../base/collections.js';
import type { DecisionRecord, LogSet } from './model.js';
import { standingSupersessions } from './supersessions.js';

type Pair = { newer: DecisionRecord; older: DecisionRecord };

/** These records, and all that steps from the first of a pair to the second lead to. */
function reached(
  from: readonly DecisionRecord[],
  steps: readonly [DecisionRecord, DecisionRecord][],
): Set<DecisionRecord> {
  const next = new Map<DecisionRecord, DecisionRecord[]>();
  for (const [start, end] of steps) addTo(next, start, end);
  const found = new Set(from);
  for (const record of found) for (const other of next.get(record) ?? []) found.add(other);
  return found;
}

const forward = ({ older, newer }: Pair): [DecisionRecord, DecisionRecord] => [older, newer];
const back = ({ older, newer }: Pair): [DecisionRecord, DecisionRecord] => [newer, older];

/** All that supersessions and amendments join to these records, in path order. */
export function familyOf(logs: LogSet, members: readonly DecisionRecord[]): DecisionRecord[] {
  const pairs = [...standingSupersessions(logs), ...logs.amendments];
  const family = reached(members, [...pairs.map(forward), ...pairs.map(back)]);
  return logs.records.filter((record) => family.has(record));
}

/** What the record supersedes at any remove, the record, and what supersedes it. Oldest first. */
export function lineOf(logs: LogSet, record: DecisionRecord): DecisionRecord[] {
  const pairs = standingSupersessions(logs);
  return unique([...[...reached([record], pairs.map(back))].reverse(), ...reached([record], pairs.map(forward))]);
}
