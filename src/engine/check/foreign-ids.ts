import { memoize } from '../../base/collections.js';
import { orRefusal, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { escapeRegExp } from '../../base/patterns.js';
import { type Tree, textsIn } from '../../repo/tree.js';
import type { Baseline } from './baseline.js';
import type { Verdict } from './run-rules.js';

const FEWEST_FOREIGN_NUMBERS = 3;
const FEWEST_EARLIER_FILES = 2;
const MOST_READ = 50;

function filesCiting(tree: Tree, id: string): number {
  const found = orRefusal(() => tree.search([id]));
  if (found instanceof UserError) return 0;
  const whole = new RegExp(`${escapeRegExp(id)}(?!\\d)`);
  return [...textsIn(tree, found.paths.slice(0, MOST_READ), LIMITS.sourceBytes)].filter(([, text]) => whole.test(text))
    .length;
}

/**
 * A slip is one wrong id. Several unknown numbers in a change, or one that the repository already cites here and there,
 * belong to another project's log, as in code that was brought in from there.
 */
export function foreignIdTest(
  verdicts: readonly Verdict[],
  baselines: readonly Baseline[],
): (verdict: Verdict) => boolean {
  const wasNeverHeld = ({ rule, severity, misses }: Verdict): boolean =>
    rule === 'unknown-reference' &&
    severity === 'warning' &&
    baselines.length > 0 &&
    !baselines.some(({ logs }) => logs.logs.some(({ byNumber }) => byNumber.has(misses?.number ?? -1)));
  const numbers = new Set(verdicts.filter(wasNeverHeld).map(({ misses }) => misses?.number));
  const isUsual = memoize((id: string) => baselines.some(({ tree }) => filesCiting(tree, id) >= FEWEST_EARLIER_FILES));
  return (verdict) => {
    const written = verdict.misses?.written;
    return (
      wasNeverHeld(verdict) && (numbers.size >= FEWEST_FOREIGN_NUMBERS || (written !== undefined && isUsual(written)))
    );
  };
}
