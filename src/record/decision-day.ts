import type { Passage } from '../formats/document.js';
import { type Inline, sliceInline } from '../formats/inline.js';
import { DATE_WORDS } from '../languages/en/date-words.js';
import { SHORT_WORD_BEFORE_DATE } from '../languages/en/record-words.js';
import { withEnglishDates } from '../languages/foreign/small-words.js';
import { WORDS } from '../languages/registry.js';
import { readDate } from './dates.js';
import { labelIn, type ParsedDocument } from './document.js';
import type { StatusReading } from './status/read.js';

// Finds the day of the decision among the dates in a record's status or changelog.

const LONGEST_ENTRY = 3000;

type DecisionOutcome = 'accepted' | 'rejected';

/** A date as written, with the text back to the previous date and the text up to the next one. */
interface DateInText {
  date: string;
  before: string;
  after: string;
}

const flat = (text: string): string => text.replace(/[*_]/g, '').replace(/\s+/g, ' ');

/** Returns the text with any statuses and month names of another language replaced by their English words. */
function inEnglish(inline: Inline, statuses: readonly StatusReading[], { languages }: ParsedDocument): string {
  let text = sliceInline(inline, 0, LONGEST_ENTRY).visible;
  if (!languages.ofHeadingsAndLabels()) return flat(text);
  for (const { kind, start, end } of statuses.flatMap(({ entries }) => entries).sort((a, b) => b.start - a.start))
    if (start >= inline.start && end <= inline.start + text.length)
      text = `${text.slice(0, start - inline.start)}${kind} ${text.slice(end - inline.start)}`;
  // Drop one short word between a status and a date: it is a preposition that was not translated.
  return withEnglishDates(flat(text).toLowerCase()).replace(SHORT_WORD_BEFORE_DATE, ' ');
}

/** Returns a passage's text. The cells of a table row are joined, without those in a column such as "Last updated". */
function textOf({ whole, row, header }: Passage, read: (inline: Inline) => string): string {
  const isOfLaterEvent = (column: number): boolean => WORDS.dates.ofLaterEvent.test(header?.[column]?.visible ?? '');
  return row ? row.flatMap((cell, column) => (isOfLaterEvent(column) ? [] : read(cell))).join(' | ') : read(whole);
}

function datesIn(text: string): DateInText[] {
  const found = [...text.matchAll(DATE_WORDS.date.for(text))];
  return found.map(({ 0: date, index }, order) => {
    const previous = found[order - 1];
    return {
      date,
      before: text.slice(previous ? previous.index + previous[0].length : 0, index),
      after: text.slice(index + date.length, found[order + 1]?.index),
    };
  });
}

/**
 * Collects dates from the passages. `decided` has those that are given as the day of acceptance or rejection, and
 * `labelled` has those that are only labelled "Date".
 */
export function daysOfVerdict(
  passages: readonly Passage[],
  statuses: readonly StatusReading[],
  verdict: DecisionOutcome,
  document: ParsedDocument,
): { decided: string[]; labelled: string[] } {
  const words = DATE_WORDS[verdict];
  const read = (passage: Passage): string => textOf(passage, (inline) => inEnglish(inline, statuses, document));
  const days = { decided: [] as string[], labelled: [] as string[] };
  for (const passage of passages) {
    const dates = datesIn(read(passage));
    const datesLead = !/[a-z]{2}/i.test(dates[0]?.before ?? '');
    const { previous, label: field, section, row } = passage;
    // A "Date" field in the Status section belongs to the line above it, so include that line's text.
    let textSoFar = field === 'date' && previous && section.name === 'status' ? read(previous) : '';
    for (const { date, before, after } of dates) {
      textSoFar += before;
      const end = before.slice(-200);
      const label = labelIn(document.languages, DATE_WORDS.label.exec(end)?.[1] ?? '');
      const isDated = label === 'date' && !DATE_WORDS.retires.test(textSoFar);
      const verdictAfter = datesLead || row || /^\s*\(\w+\)/.test(after) ? words.after.exec(after) : null;
      const isDecided =
        (isDated && words.anywhere.test(textSoFar)) ||
        (verdictAfter && !DATE_WORDS.ofOther.test(after.slice(0, verdictAfter.index))) ||
        ((!datesLead || row) &&
          (words.before.test(end) || DATE_WORDS.decisionLabel.test(label)) &&
          !DATE_WORDS.ofOther.test(textSoFar.split(/[.;。]\s/).at(-1) ?? ''));
      if (readDate(date).dates.length && (isDecided || isDated)) days[isDecided ? 'decided' : 'labelled'].push(date);
    }
  }
  return days;
}
