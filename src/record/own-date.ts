import { trimmed } from '../base/spans.js';
import type { Passage } from '../formats/document.js';
import { type Inline, LINK, plainText, sliceInline } from '../formats/inline.js';
import { DATE_WORDS } from '../languages/en/date-words.js';
import { WORDS } from '../languages/registry.js';
import { isOnlyDate, readDate } from './dates.js';
import { daysOfVerdict } from './decision-day.js';
import type { ParsedDocument } from './document.js';
import type { RecordFacts } from './facts.js';
import { isReasonField } from './status/labels.js';
import { isRecordField } from './status/places.js';
import type { StatusReading } from './status/read.js';

const OPENING_PASSAGES = 200;
const LINE_WITH_DATE = /\n(?=\d+[-/.]\d+[-/.]\d+:)/g;
const HAS_YEAR = /\d{4}/;

/**
 * Returns the text of the date in `value`, or '' if it has none. With `isAmongWords`, a date without a day counts only
 * if the month name comes directly before the year.
 */
function dateIn(value: Inline, isAmongWords = false): string {
  const text = HAS_YEAR.test(value.text) ? plainText(value).slice(0, 80) : '';
  const [date] = readDate(text).dates;
  const isLoose =
    isAmongWords && date?.length === 7 && readDate(/\p{L}+\W{1,2}\d{4}/u.exec(text)?.[0] ?? '').dates[0] !== date;
  if (!date || isLoose) return '';
  return text.includes(date) ? date : text;
}

const earliest = (dates: readonly string[]): string | undefined =>
  dates.length < 2 ? dates[0] : dates.map((text) => [readDate(text).dates[0], text]).sort()[0]?.[1];

/** Returns the first field or section whose name matches and whose value contains a date. */
function dateField(name: RegExp, document: ParsedDocument): { date: string; passage: Passage } | undefined {
  const end = document.passages[OPENING_PASSAGES]?.whole.start ?? Infinity;
  for (const passage of document.named) {
    const { label, section, whole, value } = passage;
    const isNamed =
      whole.start < end &&
      name.test(label ?? section.name) &&
      (label === undefined || section.zone === 'head' || isRecordField(passage, document));
    const date = isNamed && dateIn(value);
    if (date) return { date, passage };
  }
  return undefined;
}

/**
 * True if the field contains only a date and is not a subsection of the body. A date in a subsection, or with a remark
 * such as "effective", may rightly be in the future.
 */
function isDateOnlyField({ label, section, value }: Passage): boolean {
  return (label !== undefined || (section.parent?.zone ?? 'head') === 'head') && isOnlyDate(plainText(value));
}

/**
 * Splits a passage before each line that starts with a date. A changelog may be one paragraph with an entry per line.
 */
function datedLines({ whole }: Passage): Inline[] {
  const starts = [0, ...Array.from(whole.text.slice(0, 3000).matchAll(LINE_WITH_DATE), ({ index }) => index)];
  return starts.map((start, order) => sliceInline(whole, start, starts[order + 1]));
}

/**
 * Returns the date of an entry in a status or changelog, or '' if the entry is about a later event such as an update.
 */
function dateOfHistoryEntry(whole: Inline): string {
  const text = dateIn(whole, true);
  if (!text) return '';
  const opening = whole.visible.slice(0, 300);
  const [before = ''] = opening.split(/(?<!\d)(?:19|20)\d\d/);
  const isLater =
    before.includes(LINK) ||
    WORDS.dates.ofLaterEvent.test(before) ||
    DATE_WORDS.liesAhead.test(before) ||
    DATE_WORDS.reworks.test(opening.replace(DATE_WORDS.date.for(opening), ''));
  return isLater ? '' : text;
}

/**
 * True if the Date field is at least as precise as the `decided` date: the field has the same day or month, or
 * `decided` is ambiguous, as `01/02/2024` is.
 */
function isNoMorePrecise(decided: string, field: string): boolean {
  const [[day = '', other], [stated = '']] = [readDate(decided).dates, readDate(field).dates];
  return other !== undefined || stated.startsWith(day);
}

/**
 * Reads the record's date, as written. It prefers the day on which the record says it was decided, then a field such as
 * Date or Created, then the earliest date in the status or changelog.
 */
export function readOwnDate(
  document: ParsedDocument,
  statuses: readonly StatusReading[],
  inStatus: readonly Passage[],
): RecordFacts {
  const { ofRecord, ofCreation, history } = WORDS.dates;
  const field = dateField(ofRecord, document);
  const plainDate =
    field && isDateOnlyField(field.passage)
      ? Object.assign({ text: field.date }, document.source.rangeOf(trimmed(field.passage.value)))
      : undefined;
  const inHistory = document.sections.some(({ name }) => history.test(name))
    ? document.passages.slice(0, OPENING_PASSAGES).filter(({ section }) => history.test(section.name))
    : [];
  const entries = inStatus
    .concat(inHistory)
    .slice(0, OPENING_PASSAGES)
    .filter((passage) => HAS_YEAR.test(passage.whole.text) && !isReasonField(passage, document));
  const decisionField = field && dateField(DATE_WORDS.decisionLabel, document);
  // Fast path for most records: the Date field is the only source of a date.
  if (plainDate && !entries.length && !decisionField) return { date: plainDate.text, plainDate };
  const kind = statuses.find(({ current }) => current)?.current?.kind;
  // Search the Date field too if it has more than a date, as in "2024-01-05 (proposed), 2024-02-01 (accepted)".
  const searched = field && !plainDate ? [...entries, field.passage] : entries;
  const { decided, labelled } = daysOfVerdict(searched, statuses, kind === 'rejected' ? kind : 'accepted', document);
  // A proposed record has no decision day, even if it names a planned one.
  const day = kind === 'proposed' ? undefined : (decisionField?.date ?? earliest(decided));
  const date =
    (day && field && isNoMorePrecise(day, field.date) ? undefined : day) ??
    field?.date ??
    labelled[0] ??
    dateField(ofCreation, document)?.date ??
    earliest(entries.flatMap(datedLines).map(dateOfHistoryEntry).filter(Boolean));
  return { date, plainDate };
}
