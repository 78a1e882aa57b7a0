import { unique } from '../base/collections.js';
import { hasLetter, wordsOf } from '../base/words.js';
import { NUMBERS_IN_DATE } from '../languages/en/record-words.js';
import { isForeignEmptyValue, withEnglishDates } from '../languages/foreign/small-words.js';
import { WORDS } from '../languages/registry.js';

function isCalendarDay(year: number, month: number, day: number): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= ([31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0);
}

const inEnglish = (written: string): string =>
  withEnglishDates(written.slice(0, 80).toLowerCase()).replace(/[\u2010-\u2015]/g, '-');

export const ISO_DAY = /^20\d\d-\d\d-\d\d$/;

/** True for a valid date in the form 2024-01-31. This is a fast path, as nearly every record uses that form. */
function isIsoDay(text: string): boolean {
  return ISO_DAY.test(text) && isCalendarDay(Number(text.slice(0, 4)), Number(text.slice(5, 7)), Number(text.slice(8)));
}

/** True only if the text is not a real calendar day in any order of day, month and year. `01/02/2024` is valid. */
export function isImpossibleDate(written: string): boolean {
  if (isIsoDay(written)) return false;
  const text = inEnglish(written);
  const numeric =
    /(?<!\d)(\d{1,5})[-/. ](\d{1,3})[-/. ](\d{1,5})(?!\d)/.exec(text) ?? /(?<!\d)(\d{4})(\d\d)(\d\d)(?!\d)/.exec(text);
  const month = WORDS.dates.months.findIndex((name) => text.includes(name)) + 1;
  if (numeric) {
    const [a = 0, b = 0, c = 0] = numeric.slice(1).map(Number);
    if (a > 99) return a < 1900 || a > 2999 || !isCalendarDay(a, b, c);
    return (
      (c > 99 && (c < 1900 || c > 2999)) ||
      !(isCalendarDay(c, b, a) || isCalendarDay(c, a, b) || isCalendarDay(a, b, c))
    );
  }
  const year = /(?<!\d)\d{4}(?!\d)/.exec(text)?.[0];
  const day = /(?<![\d:])\d\d?(?![\d:])/.exec(text)?.[0];
  if (month) return day !== undefined && !isCalendarDay(Number(year ?? 2024), month, Number(day));
  // Text without digits is not a date in any language. Allow it only if it says that there is no date yet, as "TBD"
  // does.
  return (
    !/\d/.test(text) &&
    hasLetter(text) &&
    !WORDS.dates.none.test(text) &&
    !/[年년]/.test(text) &&
    !isForeignEmptyValue(text, 'none', 'undecided')
  );
}

/** True if the text has no words other than a month name, so it has no remark such as "effective". */
export function isOnlyDate(written: string): boolean {
  if (isIsoDay(written)) return true;
  const words = wordsOf(inEnglish(written).replace(NUMBERS_IN_DATE, ' '));
  return written.length < 80 && words.every((word) => WORDS.dates.months.some((month) => word.startsWith(month)));
}

/** Returns the number of days between two dates in the form YYYY-MM-DD. YYYY-MM means the first day of that month. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / 86_400_000;
}

function isoDate(year: number, month: number, day?: number): string[] {
  if (!isCalendarDay(year, month, day ?? 1)) return [];
  return [new Date(Date.UTC(year, month - 1, day ?? 1)).toISOString().slice(0, day === undefined ? 7 : 10)];
}

/** The result of parsing a written date. */
interface DateReading {
  /**
   * The possible dates, as YYYY-MM-DD, or YYYY-MM if no day is given. An ambiguous date such as `01/02/2024` gives two,
   * and the day-first reading comes first.
   */
  dates: string[];
  /** True if the day and month are numbers that come before the year, as in `01/02/2024`. */
  isYearLast?: true;
  /** Set only if the text has no month, as in "2024" or "Q3 2024". */
  year?: number;
  quarter?: number;
}

export function readDate(written: string): DateReading {
  if (isIsoDay(written)) return { dates: [written] };
  const text = inEnglish(written);
  const [, y, m, d] =
    /(?<!\d)((?:19|2\d)\d\d)[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)/.exec(text) ??
    /(?<!\d)(20\d\d)(\d\d)(\d\d)(?!\d)/.exec(text) ??
    [];
  if (y) return { dates: isoDate(Number(y), Number(m), d ? Number(d) : undefined) };
  const year = Number(/(?<![\d#])(?:19|2\d)\d\d(?!\d)/.exec(text)?.[0]);
  if (!year) return { dates: [] };
  const [, a, b] = (/(?<!\d)(\d\d?)[-/.](\d\d?)[-/.]\d{4}/.exec(text) ?? []).map(Number);
  if (a && b) return { dates: unique([...isoDate(year, b, a), ...isoDate(year, a, b)]), isYearLast: true };
  const month = WORDS.dates.months.findIndex((name) => new RegExp(`\\b${name}`).test(text)) + 1;
  const day = /(?<![\d:#])\d\d?(?![\d:])/.exec(text)?.[0];
  if (month) return { dates: isoDate(year, month, day ? Number(day) : undefined) };
  const quarter = /\bq([1-4])\b/.exec(text)?.[1];
  return { dates: [], ...((quarter || /^\W*\d{4}\W*$/.test(text)) && { year, quarter: Number(quarter ?? 4) }) };
}

/**
 * Returns the latest day that the text can mean, as YYYY-MM-DD. That is the last day of a month or quarter, or the
 * later reading of `01/02/2024`.
 */
export function latestDay(written: string): string | undefined {
  if (isIsoDay(written)) return written;
  const { dates, year, quarter = 4 } = readDate(written);
  const latest = (year ? isoDate(year, quarter * 3) : dates).sort().at(-1);
  if (latest?.length !== 7) return latest;
  return new Date(Date.UTC(Number(latest.slice(0, 4)), Number(latest.slice(5)), 0)).toISOString().slice(0, 10);
}
