import { addTo, unique } from '../../base/collections.js';
import { applySplices } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import { formatOf } from '../../formats/registry.js';
import type { Baseline } from './baseline.js';
import type { RuleVerdict } from './run-rules.js';

/** The words of the verdict's sentence. Only the text of a link counts, so a changed target makes no difference. */
function wordsIn({ sentence = '', at }: RuleVerdict): Set<string> {
  const links = formatOf(at.path).linksIn(sentence);
  const cuts = links.map(({ start, end, label }) => ({
    start,
    end,
    text: ` ${sentence.slice(label.start, label.end)} `,
  }));
  return new Set(wordsOf(applySplices(sentence, cuts)));
}

function isRewording(earlier: RuleVerdict, verdict: RuleVerdict): boolean {
  const [had, has] = [wordsIn(earlier), wordsIn(verdict)];
  return [...has].filter((word) => had.has(word)).length > Math.max(had.size, has.size) * 0.6;
}

/** One way to match an old verdict with a new one. The rule, detail and subjects must always match too. */
interface VerdictMatcher {
  placeOf(verdict: RuleVerdict): string;
  fits?(earlier: RuleVerdict, verdict: RuleVerdict): boolean;
  /** The most candidates to compare, which limits the work when `fits` is slow. */
  mostCompared?: number;
}

const REWORDED = { fits: isRewording, mostCompared: 30 };

/**
 * Matching for verdicts inside the logs, where the subjects identify a verdict. A warning that became an error is new.
 */
export const BY_SUBJECTS: VerdictMatcher[] = [
  { placeOf: () => '', fits: (earlier, { severity }) => earlier.severity === 'error' || severity !== 'error' },
];

/**
 * Matching for verdicts outside the logs, by their text. In order: the same text in the same file, then in any file,
 * then reworded text in the same file, then in any file.
 */
export const BY_TEXT: VerdictMatcher[] = [
  { placeOf: ({ at, excerpt }) => `${at.path}\0${excerpt}` },
  { placeOf: ({ excerpt = '' }) => excerpt },
  { placeOf: ({ at }) => at.path, ...REWORDED },
  { placeOf: () => '', ...REWORDED },
];

/**
 * Returns the `current` verdicts that match none of the baseline's `earlier` ones. Each earlier
 * one is matched only once.
 */
export function newSince(
  baseline: Baseline,
  earlier: readonly RuleVerdict[],
  current: readonly RuleVerdict[],
  matchers: readonly VerdictMatcher[],
): RuleVerdict[] {
  const unmatched = new Set(earlier);
  // Drop warnings about files that only changed to an extension that is read. The baseline has no verdicts for them,
  // but their problems are not new.
  let fresh = current.filter(
    ({ severity, subjects }) => severity === 'error' || !subjects.length || !subjects.every(baseline.wasUnread),
  );
  for (const { placeOf, fits, mostCompared } of matchers) {
    const keyOf = (verdict: RuleVerdict, subject = ''): string =>
      [verdict.rule, verdict.detail, subject, placeOf(verdict)].join('\0');
    const byKey = new Map<string, RuleVerdict[]>();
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
