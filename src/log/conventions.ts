import { tally } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';

/** At least this many other records must share a practice before it counts as a convention of the log. */
const MIN_RECORDS_FOR_CONVENTION = 4;
const NEARLY_ALL = 0.9;

/**
 * True if a practice that `count` of `total` records follow is a convention, which the other records should follow too.
 */
export function isConvention(count: number, total: number, share: number = NEARLY_ALL): boolean {
  return count >= MIN_RECORDS_FOR_CONVENTION && count >= (total - 1) * share;
}

export function readableRecords(log: DecisionLog): DecisionRecord[] {
  return log.records.filter((record) => !record.facts.unreadable);
}

/** Returns the value that nearly all entries have, or undefined if there is none. */
export function conventionAmong<Value>(values: readonly Value[]): Value | undefined {
  return [...tally(values)].find(([, count]) => isConvention(count, values.length))?.[0];
}

/**
 * Returns a test that is true if a fault is normal for the log. `lapses` are the `cases` that have the fault. Leaving
 * out the cases of the tested record, at least `fewest` cases and more than half of them must have it.
 */
export function habitFinder<Case extends { newer: DecisionRecord }>(
  cases: readonly Case[],
  lapses: readonly Case[],
  fewest: number,
): (one: Case) => boolean {
  const [casesBy, lapsesBy] = [tally(cases.map(({ newer }) => newer)), tally(lapses.map(({ newer }) => newer))];
  return ({ newer }) => {
    const others = lapses.length - (lapsesBy.get(newer) ?? 0);
    const kept = cases.length - (casesBy.get(newer) ?? 0) - others;
    return others >= fewest && (others > kept || kept === 0);
  };
}

/** True if the log says that accepted records are never edited. A rule cannot then ask for a back link to be added. */
export function isFrozen({ indexPages }: Catalogue, log: DecisionLog): boolean {
  return (
    indexPages.some((page) => page.root === log.root && page.facts.index?.freezesRecords) ||
    log.records.some(({ facts, status }) => facts.freezesRecords && !isRetired(status))
  );
}

/**
 * True if the team tends to leave merged decisions in the status "proposed": at least two records other than `except`
 * are still proposed although a later record is accepted.
 */
export function leavesRecordsProposed({ records }: DecisionLog, except: DecisionRecord): boolean {
  const settled = records.slice(0, records.findLastIndex(({ status }) => status === 'accepted') + 1);
  return settled.filter((record) => record.status === 'proposed' && record !== except).length >= 2;
}
