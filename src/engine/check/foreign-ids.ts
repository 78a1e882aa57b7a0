import { memoize } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { escapeRegExp } from '../../base/patterns.js';
import type { DecisionLog } from '../../log/model.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import type { Baseline } from './baseline.js';
import type { RuleVerdict } from './run-rules.js';

/** A change with at least this many unknown numbers is taken to cite another project. */
const FEWEST_FOREIGN_NUMBERS = 3;
/** An unknown id that at least this many files of a base already cite is taken to be another project's. */
const FEWEST_EARLIER_FILES = 2;
const MOST_READ = 50;
const MOST_AHEAD = 10;

function filesCiting(tree: Tree, id: string): number {
  const found = catchUserError(() => tree.search([id]));
  if (found instanceof UserError) return 0;
  const whole = new RegExp(`${escapeRegExp(id)}(?!\\d)`);
  return [...textsIn(tree, found.paths.slice(0, MOST_READ), LIMITS.sourceBytes)].filter(([, text]) => whole.test(text))
    .length;
}

/**
 * True if the number is below or just above the log's highest. Such a number is usually cited on purpose, for a record
 * that is planned, dropped or kept elsewhere.
 */
function isWithinReach({ records }: DecisionLog, number: number): boolean {
  return records.some((record) => record.number !== null && number <= record.number + MOST_AHEAD);
}

/**
 * Returns a test for unknown ids that probably belong to another project's log, as in copied code. A typo is a single
 * wrong id, so several unknown numbers in one change, or an id that other files already cite, count as foreign.
 * `wasCommitted` returns true if the history has a record with that number.
 */
export function foreignIdTest(
  verdicts: readonly RuleVerdict[],
  baselines: readonly Baseline[],
  wasCommitted: (log: DecisionLog, number: number) => boolean,
): (verdict: RuleVerdict) => boolean {
  const isAbsentFromBases = ({ rule, severity, misses }: RuleVerdict): boolean =>
    rule === 'unknown-reference' &&
    severity === 'warning' &&
    baselines.length > 0 &&
    !baselines.some(({ logs }) => logs.logs.some(({ byNumber }) => byNumber.has(misses?.number ?? -1)));
  const numbers = new Set(verdicts.filter(isAbsentFromBases).map(({ misses }) => misses?.number));
  const isAlreadyCited = memoize((id: string) =>
    baselines.some(({ tree }) => filesCiting(tree, id) >= FEWEST_EARLIER_FILES),
  );
  return (verdict) => {
    const { log, number, written } = verdict.misses ?? {};
    if (!log || number === undefined || !isAbsentFromBases(verdict)) return false;
    return (
      numbers.size >= FEWEST_FOREIGN_NUMBERS ||
      (isWithinReach(log, number) && !wasCommitted(log, number)) ||
      (written !== undefined && isAlreadyCited(written))
    );
  };
}
