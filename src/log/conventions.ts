import { tally } from '../base/collections.js';
import type { DecisionLog, DecisionRecord } from './model.js';

/** A log needs this many other records before it has habits. */
const FEWEST_OTHERS = 4;
const NEARLY_ALL = 0.9;

/** Whether a habit kept by `count` of `total` records is one that a record without it departs from. */
export function isConvention(count: number, total: number, share: number = NEARLY_ALL): boolean {
  return count >= FEWEST_OTHERS && count >= (total - 1) * share;
}

export function readableRecords(log: DecisionLog): DecisionRecord[] {
  return log.records.filter((record) => !record.facts.unreadable);
}

/** The value that nearly all of these share. */
export function conventionAmong<Value>(values: readonly Value[]): Value | undefined {
  return [...tally(values)].find(([, count]) => isConvention(count, values.length))?.[0];
}
