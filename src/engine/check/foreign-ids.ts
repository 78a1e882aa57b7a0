import { memoize } from '../../base/collections.js';
import { orRefusal, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { escapeRegExp } from '../../base/patterns.js';
import type { DecisionLog } from '../../log/model.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import type { Baseline } from './baseline.js';
import type { Verdict } from './run-rules.js';

const FEWEST_FOREIGN_NUMBERS = 3;
const FEWEST_EARLIER_FILES = 2;
const MOST_READ = 50;
const MOST_AHEAD = 10;

function filesCiting(tree: Tree, id: string): number {
  const found = orRefusal(() => tree.search([id]));
  if (found instanceof UserError) return 0;
  const whole = new RegExp(`${escapeRegExp(id)}(?!\\d)`);
  return [...textsIn(tree, found.paths.slice(0, MOST_READ), LIMITS.sourceBytes)].filter(([, text]) => whole.test(text))
    .length;
}

/** A number that the log has passed over or will soon reach is mostly cited on purpose: planned, dropped or kept elsewhere. */
function isWithinReach({ records }: DecisionLog, number: number): boolean {
  return records.some((record) => record.number !== null && number <= record.number + MOST_AHEAD);
}

/**
 * A slip is one wrong id. Several unknown numbers in a change, or one that the repository already cites here and there,
 * belong to another project's log, as in code that was brought in from there. `wasCommitted` says whether history has a record of that number.
 */
export function foreignIdTest(
  verdicts: readonly Verdict[],
  baselines: readonly Baseline[],
  wasCommitted: (log: DecisionLog, number: number) => boolean,
): (verdict: Verdict) => boolean {
  const wasNeverHeld = ({ rule, severity, misses }: Verdict): boolean =>
    rule === 'unknown-reference' &&
    severity === 'warning' &&
    baselines.length > 0 &&
    !baselines.some(({ logs }) => logs.logs.some(({ byNumber }) => byNumber.has(misses?.number ?? -1)));
  const numbers = new Set(verdicts.filter(wasNeverHeld).map(({ misses }) => misses?.number));
  const isUsual = memoize((id: string) => baselines.some(({ tree }) => filesCiting(tree, id) >= FEWEST_EARLIER_FILES));
  return (verdict) => {
    const { log, number, written } = verdict.misses ?? {};
    if (!log || number === undefined || !wasNeverHeld(verdict)) return false;
    return (
      numbers.size >= FEWEST_FOREIGN_NUMBERS ||
      (isWithinReach(log, number) && !wasCommitted(log, number)) ||
      (written !== undefined && isUsual(written))
    );
  };
}
