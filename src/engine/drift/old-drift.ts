import { groupBy } from '../../base/collections.js';
import { applySplices } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import { formatOf } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import type { Baseline } from '../check/baseline.js';
import type { Verdict } from '../check/run-rules.js';

const MOST_COMPARED = 30;

/** A link says the same, however its target is spelled. */
function wordsIn({ sentence = '', at }: Verdict): Set<string> {
  const links = formatOf(at.path).linksIn(sentence);
  const cuts = links.map(({ start, end, label }) => ({
    start,
    end,
    text: ` ${sentence.slice(label.start, label.end)} `,
  }));
  return new Set(wordsOf(applySplices(sentence, cuts)));
}

function isRewording(earlier: Verdict, verdict: Verdict): boolean {
  const [had, has] = [wordsIn(earlier), wordsIn(verdict)];
  return [...has].filter((word) => had.has(word)).length > Math.max(had.size, has.size) * 0.6;
}

/** Leaves out what the baseline had too, each of its verdicts matched once: in place, moved to another file, or reworded. */
export function newSince(
  baseline: Baseline,
  earlier: readonly Verdict[],
  current: readonly Verdict[],
  logs: LogSet,
): Verdict[] {
  const formerPath = (path: string): string => {
    const record = logs.byPath.get(path);
    return (record && baseline.former.get(record)?.path) ?? path;
  };
  const unmatched = new Set(earlier);
  const pass = (
    left: readonly Verdict[],
    placeOf: (verdict: Verdict) => string,
    fits = (_old: Verdict, _verdict: Verdict): boolean => true,
  ): Verdict[] => {
    const keyOf = (verdict: Verdict, subjects: string[]): string =>
      [verdict.rule, verdict.detail, ...subjects, placeOf(verdict)].join('\0');
    const byKey = groupBy([...unmatched].reverse(), (old) => keyOf(old, old.subjects));
    return left.filter((verdict) => {
      const twins = byKey.get(keyOf(verdict, verdict.subjects.map(formerPath))) ?? [];
      const twin = twins.slice(-MOST_COMPARED).findLast((old) => fits(old, verdict));
      if (!twin) return true;
      twins.splice(twins.lastIndexOf(twin), 1);
      unmatched.delete(twin);
      return false;
    });
  };
  const inPlace = pass(current, ({ at, excerpt }) => `${at.path}\0${excerpt}`);
  const moved = pass(inPlace, ({ excerpt = '' }) => excerpt);
  return pass(
    pass(moved, ({ at }) => at.path, isRewording),
    () => '',
    isRewording,
  );
}
