const NEARLY_ALL = 0.9;
/** The minimum number of records that must follow a convention, unless the log's template follows it too. */
const FEWEST = 3;
/** With at least this many records, a convention still counts if exactly one record breaks it. */
const FEWEST_WITH_EXCEPTION = 6;

/**
 * True if enough records follow a convention to call it a habit of the log. `kept` is true for each record that does.
 */
export function isHabit(kept: readonly boolean[], isInTemplate = false): boolean {
  const count = kept.filter(Boolean).length;
  if (count < (isInTemplate ? 1 : FEWEST)) return false;
  return count >= kept.length * NEARLY_ALL || (kept.length >= FEWEST_WITH_EXCEPTION && count === kept.length - 1);
}
