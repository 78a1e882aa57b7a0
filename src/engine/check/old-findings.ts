import { addTo, unique } from '../../base/collections.js';
import { applySplices } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import { formatOf } from '../../formats/registry.js';
import type { Baseline } from './baseline.js';
import type { Verdict } from './run-rules.js';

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

/** What two verdicts must share, besides their rule, detail and subjects. */
interface Likeness {
  placeOf(verdict: Verdict): string;
  fits?(earlier: Verdict, verdict: Verdict): boolean;
  /** Bounds the work where `fits` is slow. */
  mostCompared?: number;
}

const REWORDED = { fits: isRewording, mostCompared: 30 };

/** Inside the logs, the subjects say what a verdict is about. A warning that became an error is new. */
export const BY_SUBJECTS: Likeness[] = [
  { placeOf: () => '', fits: (earlier, { severity }) => earlier.severity === 'error' || severity !== 'error' },
];

/** Outside them, its text does: in place, moved to another file, or reworded. The closest match is made first. */
export const BY_TEXT: Likeness[] = [
  { placeOf: ({ at, excerpt }) => `${at.path}\0${excerpt}` },
  { placeOf: ({ excerpt = '' }) => excerpt },
  { placeOf: ({ at }) => at.path, ...REWORDED },
  { placeOf: () => '', ...REWORDED },
];

/** Leaves out what the baseline had too, each of its `earlier` verdicts matched once. */
export function newSince(
  baseline: Baseline,
  earlier: readonly Verdict[],
  current: readonly Verdict[],
  ways: readonly Likeness[],
): Verdict[] {
  const unmatched = new Set(earlier);
  // The baseline has no verdicts on a file that it did not read, and a new extension writes no fault into it.
  let fresh = current.filter(
    ({ severity, subjects }) => severity === 'error' || !subjects.length || !subjects.every(baseline.wasUnread),
  );
  for (const { placeOf, fits, mostCompared } of ways) {
    const keyOf = (verdict: Verdict, subject = ''): string =>
      [verdict.rule, verdict.detail, subject, placeOf(verdict)].join('\0');
    const byKey = new Map<string, Verdict[]>();
    for (const old of unmatched)
      for (const subject of old.subjects.length ? unique(old.subjects) : ['']) addTo(byKey, keyOf(old, subject), old);
    fresh = fresh.filter((verdict) => {
      const subjects = verdict.subjects.map(baseline.pathBefore);
      const twins = byKey.get(keyOf(verdict, subjects[0])) ?? [];
      const twin = (mostCompared ? twins.slice(0, mostCompared) : twins).find((old) => {
        if (!unmatched.has(old)) return false;
        const had = new Set(old.subjects);
        return subjects.every((subject) => had.has(subject)) && (fits?.(old, verdict) ?? true);
      });
      if (!twin) return true;
      twins.splice(twins.indexOf(twin), 1);
      unmatched.delete(twin);
      return false;
    });
  }
  return fresh;
}
