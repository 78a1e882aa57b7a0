const NEARLY_ALL = 0.9;
/** Fewer records than this show no habit, unless their template backs them. */
const FEWEST = 3;
/** Among so many records, one exception leaves a habit standing. */
const FEWEST_WITH_EXCEPTION = 6;

/** True if a log can be said to follow something. `kept` says of each record whether it does. */
export function isHabit(kept: readonly boolean[], isInTemplate = false): boolean {
  const count = kept.filter(Boolean).length;
  if (count < (isInTemplate ? 1 : FEWEST)) return false;
  return count >= kept.length * NEARLY_ALL || (kept.length >= FEWEST_WITH_EXCEPTION && count === kept.length - 1);
}
