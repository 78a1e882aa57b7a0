import { compareText } from '../../base/collections.js';
import { type RecordName, serialName } from '../../languages/record-name.js';
import type { DecisionLog } from '../model.js';
import type { ReadCandidate } from './evidence.js';

// In `2024-03-09_003-x`, the 003 may be the record's number, a count within the day, a time, or a ticket.

const dayOf = ({ date = '' }: RecordName): string => date.replace(/\D/g, '');

/** A count that comes back to its start in a new day, month or year, having stayed within one until then. */
function startsAgain(names: readonly RecordName[]): boolean {
  const again = names.findIndex(({ number }, index) => index > 0 && (number ?? 0) <= (names[0]?.number ?? 0));
  const [days, next] = [names.slice(0, Math.max(0, again)).map(dayOf), names[again]];
  return [4, 6, 8].some((length) => {
    const period = days[0]?.slice(0, length) ?? '';
    return next !== undefined && days.every((day) => day.startsWith(period)) && !dayOf(next).startsWith(period);
  });
}

/** Few gaps, one start, and rising from day to day. */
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

/** Gives dated files their numbers, where they run such a series. */
export function withSerials(files: ReadCandidate[]): ReadCandidate[] {
  const dated = files.filter(({ name }) => name.kind === 'dated');
  // A number is written as an id when it is padded, or the heading gives it too.
  const ids = dated.filter(({ name, facts: { headingId } }) => {
    const serial = serialName(name);
    return serial && (serial.digits.startsWith('0') || (headingId?.firm && headingId.number === serial.number));
  });
  if (!ids.length || ids.length < Math.min(9, dated.length / 2)) return files;
  const named = files.map((file) => ({ ...file, name: serialName(file.name) ?? file.name }));
  const all = named.flatMap(({ name }) => (name.date ? name : []));
  return all.length * 3 >= dated.length * 2 && isSeries(all) ? named : files;
}

/** The number that a file of this name would hold in the log. */
export function numberIn({ records }: DecisionLog, name: RecordName): number | null {
  return name.number ?? (records.at(-1)?.name.date ? (serialName(name)?.number ?? null) : null);
}
