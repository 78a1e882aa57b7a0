import { only } from '../../base/collections.js';
import { squeeze } from '../../base/prose.js';
import { hasLetter } from '../../base/words.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import { fullPlainText, type Inline, plainText, sliceInline } from '../../formats/inline.js';
import { REASON_WORDS } from '../../languages/en/reason-words.js';
import { statusPhraseOf } from '../../languages/en/status-words.js';
import { mayContainForeignVerb } from '../../languages/foreign/quick-tests.js';
import { isForeignEmptyValue } from '../../languages/foreign/small-words.js';
import { WORDS } from '../../languages/registry.js';
import type { Status } from '../../languages/status.js';
import { type Token, tokenize, withAsides } from '../../languages/tokens.js';
import { readDate } from '../dates.js';
import type { ParsedDocument } from '../document.js';
import type { Analysis } from '../read.js';
import {
  fieldNameOf,
  type LabelSubject,
  startsWithPreviously,
  subjectOfDay,
  subjectOfReason,
  type WrittenFieldLabel,
} from './labels.js';
import { isRecordField } from './places.js';
import type { StatusReading } from './read.js';
import { type Stamp, stampIn } from './stamp.js';
import type { PlacedEntry } from './steps.js';

// Reads why a record has its current status, and since when. No check uses this.

/**
 * A place where the reason for a status is written, or could be. `form` says where: in a `field`, under a `heading`, in
 * the table `cell` next to the status, in the `words` that continue the status, in the next `sentence`, or in the
 * `paragraph` below.
 */
interface ReasonPlace {
  form: 'field' | 'heading' | 'cell' | 'words' | 'sentence' | 'paragraph';
  passage: Passage;
  value: Inline;
  name?: WrittenFieldLabel;
  subject?: LabelSubject;
  /** Only for the form `words`: the punctuation between the status and the reason, with its spaces, such as " — ". */
  joint?: string;
}

export interface StatusReason extends ReasonPlace {
  text: string;
  /** The day in brackets after the reason, as in "too costly (2026-03-09)". */
  day?: string;
  /** The status in the brackets after the reason, as in "too costly (Rejected, 2026-03-09)". */
  status?: Stamp['status'];
}

/** True if unlabelled text after this status is likely a reason. After "Accepted", it is more often a progress note. */
const expectsReason = (kind: Status): boolean => kind === 'rejected' || kind === 'deprecated' || kind === 'other';

const dayIn = (written: string): string | undefined => only(readDate(written).dates);

const isDay = (token: Token | undefined): boolean =>
  token?.symbol === 'DATE' ||
  (token?.symbol === 'ASIDE' && (token.inner?.length ?? 0) < 4 && token.inner?.at(-1)?.symbol === 'DATE');

export const currentEntries = (statuses: readonly StatusReading[]): PlacedEntry[] =>
  statuses.flatMap(({ current }) => current ?? []);

function isAbout(subject: LabelSubject | undefined, { statuses }: Analysis): boolean {
  return subject === 'any' || currentEntries(statuses).some(({ kind }) => kind === subject);
}

const isInStatus = ({ section }: Passage): boolean => section.name === 'status' || section.parent?.name === 'status';

function namedPlace(passage: Passage, document: ParsedDocument): ReasonPlace | undefined {
  const { section, value, previous, kind } = passage;
  const name = fieldNameOf(passage, document);
  const ofField = name && isRecordField(passage, document) && subjectOfReason(name.text, document, isInStatus(passage));
  if (ofField) return { form: 'field', passage, value, name, subject: ofField };
  const { heading } = section;
  if (!heading || previous || kind !== 'paragraph' || (section.parent?.zone ?? 'head') !== 'head') return undefined;
  const text = plainText(heading);
  const subject = subjectOfReason(text, document, isInStatus(passage));
  // Outside the Status section, a heading "Reason" explains the decision and not the status.
  if (!subject || (subject === 'any' && !isInStatus(passage))) return undefined;
  return { form: 'heading', passage, value: passage.whole, name: { text, start: 0, end: 0 }, subject };
}

function cellBeside({ passage: { row, header } }: PlacedEntry, document: ParsedDocument): ReasonPlace | undefined {
  const explains = (cell: Inline): boolean =>
    REASON_WORDS.column.test(labelName(cell.visible)) || subjectOfReason(cell.visible, document, true) === 'any';
  const value = header === row ? undefined : row?.[header?.findIndex(explains) ?? -1];
  const passage = value && document.passages.find((one) => one.row === row && one.whole.start >= value.start);
  return passage && { form: 'cell', passage, value };
}

/** Returns the text and tokens after the status word, up to an earlier status such as "; previously accepted". */
function restOf({ passage: { whole }, end }: PlacedEntry, document: ParsedDocument): { rest: Inline; tokens: Token[] } {
  const rest = sliceInline(whole, Math.max(0, end - whole.start));
  const tokens = tokenize(rest);
  const past = tokens.findIndex(
    ({ start }, at) =>
      at > 0 &&
      /^[;.]$/.test(tokens[at - 1]?.symbol ?? '') &&
      startsWithPreviously(rest.text.slice(start - rest.start), document),
  );
  if (past < 0) return { rest, tokens };
  return { rest: sliceInline(rest, 0, (tokens[past - 1]?.start ?? 0) - rest.start), tokens: tokens.slice(0, past - 1) };
}

function wordsAfterStatus(entry: PlacedEntry, document: ParsedDocument): ReasonPlace | undefined {
  const { passage, kind } = entry;
  const { rest, tokens } = restOf(entry, document);
  const from = (start: number, end?: number): Inline => sliceInline(rest, start - rest.start, end && end - rest.start);
  // Text in brackets or after a comma is a reason only for some statuses. After a successor, it describes that record.
  const takesRemarks = expectsReason(kind);
  for (const [at, token] of tokens.entries()) {
    const { symbol, text, start, end } = token;
    const next = tokens[at + 1];
    if (isDay(token)) continue;
    if (
      REASON_WORDS.because.test(symbol) ||
      (hasLetter(text) && !token.inner && document.languages.says('because', text))
    )
      return { form: 'words', passage, value: from(start) };
    if (symbol === 'ASIDE' && takesRemarks && at >= tokens.length - 2)
      return { form: 'words', passage, value: from(start + 1, end - 1) };
    if (!next || isDay(next) || !(takesRemarks ? /^[:—.,;]$/ : /^[:—.]$/).test(symbol)) continue;
    const joint = /\s?$/.exec(rest.text.slice(0, start - rest.start)) + from(start, end).text;
    const value = from(end + (/^[*_]*\s+/.exec(from(end).text)?.[0].length ?? 0));
    return symbol === '.'
      ? { form: 'sentence', passage, value }
      : { form: 'words', passage, value, joint: `${joint} ` };
  }
  return undefined;
}

function paragraphBelow({ current, entries, passages, section }: StatusReading): ReasonPlace | undefined {
  const passage = section && current ? passages[passages.indexOf(current.passage) + 1] : undefined;
  const isProse = passage?.kind === 'paragraph' && passage.label === undefined;
  return isProse && !entries.some((entry) => entry.passage === passage)
    ? { form: 'paragraph', passage, value: passage.whole }
    : undefined;
}

/**
 * Returns the fields, sections and table cells that are labelled as the reason for the status, including empty ones.
 */
export function labelledPlaces(analysis: Analysis, former?: FormerReason): ReasonPlace[] {
  const { document, statuses } = analysis;
  const named = document.passages.flatMap((passage) => namedPlace(passage, document) ?? []);
  // In a Status section, a reason above the current entry belongs to an earlier status.
  const isAboveStatus = ({ passage }: ReasonPlace): boolean =>
    statuses.some(
      ({ section, current }) =>
        section === passage.section && current && passage.whole.start < current.passage.whole.start,
    );
  const counts = (place: ReasonPlace): boolean =>
    former
      ? place.subject === 'any' || (place.subject === former.kind && place.form === 'field')
      : isAbout(place.subject, analysis) && !(place.subject === 'any' && isAboveStatus(place));
  return [...named.filter(counts), ...currentEntries(statuses).flatMap((entry) => cellBeside(entry, document) ?? [])];
}

/** True if unlabelled words may be a reason. False for another status, a pointer such as "see ADR-7", or a relation. */
function mayExplain({ value }: ReasonPlace, { languages }: ParsedDocument): boolean {
  const opening = value.visible.slice(0, 30);
  const tokens = tokenize(sliceInline(value, 0, 300));
  if (tokens[0]?.symbol === 'QUOTE' || tokens[0]?.symbol === 'CODE') return true;
  const words = tokens.filter(({ symbol }) => /^[\p{Ll}\p{Lo}]/u.test(symbol));
  const namesRecord = withAsides(tokens).some(({ symbol }) => symbol === 'REF');
  return (
    words.length > (statusPhraseOf(tokens)?.length ?? 0) &&
    !REASON_WORDS.pointsElsewhere.test(opening) &&
    !(namesRecord && (languages.says('see', opening) || mayContainForeignVerb(value.visible)))
  );
}

/** Matches a reason in quotation marks or backticks, which keep it from being parsed as a status or a claim. */
const ENCLOSED = /^“(.*)”$|^`(.*)`$/s;
const PROMPT = /^(?:\{.*\}|<.*>|\[.*\]|[-–—~]*)$/s;

function reasonAt(place: ReasonPlace, document: ParsedDocument): StatusReason | undefined {
  const { passage, value, form } = place;
  const isData = passage.kind === 'front-matter';
  const written = isData ? squeeze((form === 'field' && passage.decoded) || value.text) : fullPlainText(value);
  if (PROMPT.test(written) || WORDS.noValue.test(written) || isForeignEmptyValue(written, 'none')) return undefined;
  if (startsWithPreviously(written, document)) return undefined;
  const { day, status, index } = stampIn(written) ?? {};
  if (!day && form === 'field' && REASON_WORDS.ofOlderRecord.test(passage.previous?.whole.visible ?? ''))
    return undefined;
  const text = written.slice(0, index).replace(ENCLOSED, '$1$2');
  return text ? { ...place, text, day, status } : undefined;
}

/**
 * True if unlabelled text is only a remark, as in "Accepted — implemented in part". Such text counts as a reason if it
 * is an item of a status history or has its own date.
 */
function isRemark({ form, joint, day }: StatusReason, { kind, passage }: PlacedEntry): boolean {
  if (form !== 'words') return !expectsReason(kind);
  const isStep = passage.listDepth > 0 && passage.section.name.startsWith('status');
  return (kind === 'accepted' || kind === 'proposed') && joint !== undefined && !day && !isStep;
}

/** Passed after an edit has changed the status, to find the reasons for the old status instead of the new one. */
export interface FormerReason {
  kind: Status;
  /** True if the old reason was a sentence or paragraph without a label. */
  wasUnlabelled: boolean;
}

/**
 * Returns every reason found where one for the status is expected. Labelled reasons come first, as the most reliable.
 */
export function findReasons(analysis: Analysis, former?: FormerReason): StatusReason[] {
  const { document, statuses } = analysis;
  const unlabelled = statuses.flatMap((reading) => {
    const { current } = reading;
    const place = current && (wordsAfterStatus(current, document) ?? paragraphBelow(reading));
    const reason = place && mayExplain(place, document) ? reasonAt(place, document) : undefined;
    return reason && current && (former?.wasUnlabelled || !isRemark(reason, current)) ? reason : [];
  });
  return [...labelledPlaces(analysis, former).flatMap((place) => reasonAt(place, document) ?? []), ...unlabelled];
}

/** False if the reason is marked with a different status, so it was left behind when the status was changed by hand. */
function isCurrent({ status }: StatusReason, { statuses, document }: Analysis): boolean {
  const isNamed = ({ kind, start, end }: PlacedEntry): boolean =>
    kind === status?.kind &&
    (kind !== 'other' || labelName(document.source.text.slice(start, end)) === labelName(status.word));
  return !status || currentEntries(statuses).some(isNamed);
}

export const findReason = (analysis: Analysis): StatusReason | undefined =>
  findReasons(analysis).find((reason) => isCurrent(reason, analysis));

/** Returns the field for the date of the current status, such as "Accepted on", even if it is empty. */
export function dayField(
  analysis: Analysis,
): { passage: Passage; name: WrittenFieldLabel; subject: LabelSubject } | undefined {
  const { document } = analysis;
  return document.passages.flatMap((passage) => {
    const name = fieldNameOf(passage, document);
    const subject = name && isRecordField(passage, document) ? subjectOfDay(name.text) : undefined;
    return name && subject && isAbout(subject, analysis) ? { passage, name, subject } : [];
  })[0];
}

/** Returns the date of a status entry: on its line before any reason, or in its table row. */
export function dateOfEntry(entry: PlacedEntry, document: ParsedDocument): Token | undefined {
  const { passage, start } = entry;
  const reasonStart = wordsAfterStatus(entry, document)?.value.start ?? Infinity;
  const behind = restOf(entry, document).tokens.filter((token) => token.end <= reasonStart);
  const inFront = tokenize(sliceInline(passage.whole, 0, Math.max(0, start - passage.whole.start)));
  // Search the row only in a status history. In a table of fields, the other cells are about the record as a whole.
  const isStep = passage.section.name.startsWith('status');
  const inRow = isStep ? (passage.row ?? []).flatMap((cell) => only(tokenize(sliceInline(cell, 0, 80))) ?? []) : [];
  const isDate = ({ symbol }: Token): boolean => symbol === 'DATE';
  return withAsides(behind).find(isDate) ?? inFront.slice(-3).find(isDate) ?? inRow.find(isDate);
}

/** Returns the day on which the record got its current status, as YYYY-MM-DD or YYYY-MM. */
export function dayOfStatus(analysis: Analysis, reason: StatusReason | undefined): string | undefined {
  const { document, statuses } = analysis;
  const dates = [
    ...currentEntries(statuses).map((entry) => dateOfEntry(entry, document)?.text),
    dayField(analysis)?.passage.value.text,
  ];
  return reason?.day ?? dates.flatMap((date) => dayIn(date ?? '') ?? [])[0];
}
