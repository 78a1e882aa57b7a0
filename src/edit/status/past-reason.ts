import { capitalize, inCaseOf } from '../../base/prose.js';
import { applySplices, insertAt, type Splice, trimmed } from '../../base/spans.js';
import { labelName } from '../../formats/fields.js';
import type { Format } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { type Analysis, analyse } from '../../record/read.js';
import {
  currentEntries,
  dayField,
  dayOfStatus,
  type FormerReason,
  findReason,
  findReasons,
  type StatusReason,
} from '../../record/status/reason.js';
import { stampText } from '../../record/status/stamp.js';
import { replaceValue } from '../fields/write-field.js';
import { dayLike } from '../new/fill-in.js';
import type { Language } from '../style/language.js';
import { previously } from './new-status.js';

// A reason belongs to the status that it was given for. When the status changes, the reason is kept and relabelled, as
// in "Previously rejected: …".

/** A record may give its reason several times: in its front matter, in a field and in a sentence. */
const MOST_REASONS = 5;

interface PastStatus {
  language: Language;
  /** The old status word, as written in the record. */
  word: string;
  kind: string;
  /** The date of the old status. Set only if the field with that date is about to be overwritten. */
  day?: string;
}

function freeKey({ document }: Analysis, name: string, kind: string): string {
  const joint = name.includes('_') ? '_' : '-';
  const stem = labelName(`previously ${kind === 'other' ? 'given' : kind}`);
  const taken = new Set(document.passages.map(({ label }) => label));
  let count = 1;
  while (taken.has(count > 1 ? `${stem} ${count}` : stem)) count++;
  return (count > 1 ? `${stem} ${count}` : stem).replaceAll(' ', joint);
}

/**
 * Removes the status word from the brackets after a reason, and keeps the date. The new label names the status instead.
 */
function withoutStatusWord(text: string, { value, status, day = '' }: StatusReason): Splice[] {
  const named = stampText(day, status?.word);
  const start = status ? text.lastIndexOf(named, value.start + value.text.length) : -1;
  return start < value.start ? [] : [{ start, end: start + named.length, text: stampText(day) }];
}

function markAsPast(text: string, analysis: Analysis, reason: StatusReason, past: PastStatus): Splice[] {
  const { form, name, passage, value, status } = reason;
  // Prefer the status that the reason itself names, since someone may have changed the record's status by hand.
  const { word, kind } = status ?? past;
  const label = previously(past.language, word, '');
  const unnamed = withoutStatusWord(text, reason);
  const day = past.day && !reason.day ? ` (${past.day})` : '';
  if (passage.kind === 'front-matter') {
    const data = dataValueOf(text, passage);
    if (form === 'field' && name)
      return [
        { ...name, text: freeKey(analysis, name.text, kind) },
        ...unnamed,
        ...(day ? [data.set(data.text + day)] : []),
      ];
  }
  const { start, end } = trimmed(value);
  const colon = passage.kind === 'front-matter' ? ', ' : past.language.colon;
  const mark =
    form === 'field' && name
      ? { ...name, text: inCaseOf(name.text, label) }
      : insertAt(start, (form === 'words' ? label : capitalize(label)) + colon);
  return [mark, ...unnamed, insertAt(end, day)];
}

/** Relabels every reason that would be parsed as the current one, so that it reads as a past reason. */
export function withPastReasons(text: string, format: Format, past: PastStatus, former?: FormerReason): string {
  let marked = text;
  for (let count = 0; count < MOST_REASONS; count++) {
    const analysis = analyse(marked, format);
    const [reason] = findReasons(analysis, former);
    if (!reason) break;
    marked = applySplices(marked, markAsPast(marked, analysis, reason, past));
  }
  return marked;
}

interface StatusChange {
  before: string;
  after: string;
  format: Format;
  today: string;
  isoDates: boolean;
  languageOf(word: string): Language;
}

/**
 * After a status change, updates the status date and relabels the old reason, so that neither seems to belong to the
 * new status.
 */
export function withoutStaleReason({ before, after, format, languageOf, ...dating }: StatusChange): string {
  if (before === after) return after;
  const [old, edited] = [analyse(before, format), analyse(after, format)];
  const [was] = currentEntries(old.statuses);
  const [is] = currentEntries(edited.statuses);
  if (!was || !is) return after;
  const word = before.slice(was.start, was.end);
  if (was.kind === is.kind && (was.kind !== 'other' || word === after.slice(is.start, is.end))) return after;
  const language = languageOf(word);
  const reason = findReason(old);
  const field = dayField(edited);
  const isOverwritten = field?.subject === 'any' && /\d/.test(field.passage.value.text);
  const dated = isOverwritten
    ? applySplices(after, [
        replaceValue(after, format, field.passage, {
          literal: dayLike(field.passage.value.text.trim(), { ...dating, language }),
        }),
      ])
    : after;
  const day = isOverwritten ? dayOfStatus(old, reason) : undefined;
  const wasUnlabelled = reason?.form === 'sentence' || reason?.form === 'paragraph';
  return withPastReasons(dated, format, { language, word, kind: was.kind, day }, { kind: was.kind, wasUnlabelled });
}
