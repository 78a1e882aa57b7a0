import { compareText } from '../../base/collections.js';
import { type RecordName, serialName } from '../../languages/record-name.js';
import type { DecisionLog } from '../model.js';
import type { ReadCandidate } from './evidence.js';

// Decides whether a number after a date in a file name is the record's number. In `2024-03-09_003-x`, the 003 could
// also be a counter within the day, a time or a ticket number.

const dayOf = ({ date = '' }: RecordName): string => date.replace(/\D/g, '');

/** True if the numbers restart on a new day, month or year, which makes them a counter within that period. */
function startsAgain(names: readonly RecordName[]): boolean {
  const again = names.findIndex(({ number }, index) => index > 0 && (number ?? 0) <= (names[0]?.number ?? 0));
  const [days, next] = [names.slice(0, Math.max(0, again)).map(dayOf), names[again]];
  return [4, 6, 8].some((length) => {
    const period = days[0]?.slice(0, length) ?? '';
    return next !== undefined && days.every((day) => day.startsWith(period)) && !dayOf(next).startsWith(period);
  });
}

/** True if the numbers form one series: they have few gaps, never restart, and mostly rise across several dates. */
function isSeries(unsorted: readonly RecordName[]): boolean {
  const names = unsorted.toSorted((a, b) => compareText(a.stem, b.stem));
  const numbers = names.map(({ number }) => number ?? 0);
  const sorted = numbers.toSorted((a, b) => a - b);
  const rises = numbers.filter((number, index) => number > (numbers[index - 1] ?? -1)).length;
  return (
    names.length > 2 &&
    (sorted.at(-1) ?? 0) - (sorted[0] ?? 0) < names.length * 3 &&
    rises * 3 >= names.length * 2 &&
    !startsAgain(names) &&
    names.some(({ date }) => date !== names[0]?.date)
  );
}

/** Gives dated files the number that follows their date, if those numbers form one series. */
export function withSerials(files: ReadCandidate[]): ReadCandidate[] {
  const dated = files.filter(({ name }) => name.kind === 'dated');
  // A number looks like an id if it has a leading zero, or if the heading has it too.
  const ids = dated.filter(({ name, facts: { headingId } }) => {
    const serial = serialName(name);
    return serial && (serial.digits.startsWith('0') || (headingId?.firm && headingId.number === serial.number));
  });
  if (!ids.length || ids.length < Math.min(9, dated.length / 2)) return files;
  const named = files.map((file) => ({ ...file, name: serialName(file.name) ?? file.name }));
  const all = named.flatMap(({ name }) => (name.date ? name : []));
  return all.length * 3 >= dated.length * 2 && isSeries(all) ? named : files;
}

/** Returns the number that a file with this name would have in the log, or null if it would have none. */
export function numberIn({ records }: DecisionLog, name: RecordName): number | null {
  return name.number ?? (records.at(-1)?.name.date ? (serialName(name)?.number ?? null) : null);
}
