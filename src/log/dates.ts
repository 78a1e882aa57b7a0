import { memoize, mostCommon } from '../base/collections.js';
import { readDate } from '../record/dates.js';
import type { DecisionLog, DecisionRecord } from './model.js';

const DAY = /^\d{4}-\d\d-\d\d$/;

/**
 * True if the log writes the day before the month, judging by its unambiguous dates such as `25/03/2024`. Undefined if
 * it has no such date.
 */
function putsDayFirst({ records }: DecisionLog): boolean | undefined {
  return mostCommon(
    records.flatMap(({ facts: { date = '' } }) => {
      const { dates, isYearLast } = readDate(date);
      const [month, day] = dates[0]?.split('-').slice(1).map(Number) ?? [];
      return isYearLast && dates.length === 1 && month !== day ? Number(/(\d\d?)[-/.]/.exec(date)?.[1]) === day : [];
    }),
  );
}

/**
 * Returns a function that gives a record's date as year-month-day, or as year-month if no day is stated. The result is
 * null if the date is missing or ambiguous.
 */
export function dateFinder(): (record: DecisionRecord) => string | null {
  const orderOf = memoize(putsDayFirst);
  return ({ facts, name, log }) => {
    const written = facts.date ?? name.date ?? (name.kind === 'dated' ? name.digits : '');
    if (!written || (facts.date && DAY.test(written))) return written || null;
    const { dates } = readDate(written);
    if (dates.length < 2) return dates[0] ?? null;
    const isDayFirst = orderOf(log) ?? (Boolean(facts.language) || /\d\.\d/.test(written) || undefined);
    return isDayFirst === undefined ? null : (dates[Number(!isDayFirst)] ?? null);
  };
}
