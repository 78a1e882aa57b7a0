import { tally } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';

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

/** Whether the log is used to it: most of the cases that other records wrote are among the `lapses`, and `fewest` at least. */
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

/** Whether the log says that accepted records are not edited, so that no link back can be asked for. */
export function isFrozen({ indexPages }: Catalogue, log: DecisionLog): boolean {
  return (
    indexPages.some((page) => page.root === log.root && page.facts.index?.freezesRecords) ||
    log.records.some(({ facts, status }) => facts.freezesRecords && !isRetired(status))
  );
}

/** Whether the log merges decisions as proposals and leaves them so: others stand behind a later record that is accepted. */
export function keepsProposals({ records }: DecisionLog, except: DecisionRecord): boolean {
  const settled = records.slice(0, records.findLastIndex(({ status }) => status === 'accepted') + 1);
  return settled.filter((record) => record.status === 'proposed' && record !== except).length >= 2;
}
