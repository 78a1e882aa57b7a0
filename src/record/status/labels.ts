import type { Span } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import { fieldTableOf } from '../../formats/tables.js';
import { REASON_WORDS } from '../../languages/en/reason-words.js';
import { spellingsOf } from '../../languages/foreign/phrases.js';
import { WORDS } from '../../languages/registry.js';
import type { Status } from '../../languages/status.js';
import type { ParsedDocument } from '../document.js';

// Recognises the labels of fields that give the reason or the date for a status, such as "Rejection reason".

/** A field's label as it is written, without markup or the colon. */
export interface WrittenFieldLabel extends Span {
  text: string;
}

/** The status that a label is about. `any` is for a label such as "Reason", which refers to the current status. */
export type LabelSubject = Status | 'any';

const NAME = /\p{L}(?:[\p{L}\p{M}\d _'’-]*[\p{L}\p{M}\d])?/u;

/**
 * Returns the label of a field as written. A column header does not count as a label, because it covers many values.
 */
export function fieldNameOf(passage: Passage, { source }: ParsedDocument): WrittenFieldLabel | undefined {
  const { label, keyStart, whole, value } = passage;
  const table = fieldTableOf(passage);
  const cell = table?.layout === 'header' ? undefined : table?.fields.find((field) => field.value === value)?.name;
  if (!cell && label === undefined) return undefined;
  const from = cell?.start ?? keyStart ?? whole.start;
  const found = NAME.exec(source.text.slice(from, Math.min(value.start, from + 80)));
  return found ? { text: found[0], start: from + found.index, end: from + found.index + found[0].length } : undefined;
}

function eventIn(words: string, pattern: RegExp): Status | undefined {
  const event = pattern.exec(words)?.slice(1).find(Boolean);
  const found = event && Object.entries(REASON_WORDS.events).find(([, names]) => names.test(event));
  return found ? (found[0] as Status) : undefined;
}

/** If this label or heading introduces the reason for a status, returns that status. Otherwise returns undefined. */
export function subjectOfReason(
  written: string,
  { languages }: ParsedDocument,
  inStatus: boolean,
): LabelSubject | undefined {
  const words = labelName(written);
  if (REASON_WORDS.label.test(words) || (inStatus && REASON_WORDS.labelInStatus.test(words))) return 'any';
  const foreign = Object.entries(languages.ofHeadingsAndLabels()?.reasons ?? {}).find(([, phrases]) =>
    spellingsOf(phrases).some((spelling) => labelName(spelling) === words),
  );
  return (foreign?.[0] as LabelSubject | undefined) ?? eventIn(words, REASON_WORDS.labelOfEvent);
}

/** For the label of a date, such as "Accepted on", returns the status that it dates. Otherwise returns undefined. */
export function subjectOfDay(written: string): LabelSubject | undefined {
  const words = labelName(written);
  return REASON_WORDS.dayLabel.test(words) ? 'any' : eventIn(words, REASON_WORDS.dayLabelOfEvent);
}

/** True if the text starts with "previously", in English or in the record's language. */
export function startsWithPreviously(text: string, { languages }: ParsedDocument): boolean {
  const opening = text.trimStart().slice(0, 20).toLowerCase();
  return [WORDS.writes, languages.ofHeadingsAndLabels()?.writes].some(
    (writes) => writes && opening.startsWith(writes.previously),
  );
}

/** True for a field such as "Previously rejected: too costly", which keeps the reason for an earlier status. */
export function isPastReason(passage: Passage, document: ParsedDocument): boolean {
  return passage.label !== undefined && startsWithPreviously(fieldNameOf(passage, document)?.text ?? '', document);
}

/** True if the passage is a field that gives the reason for the current status or an earlier one. */
export function isReasonField(passage: Passage, document: ParsedDocument): boolean {
  const name = fieldNameOf(passage, document)?.text;
  return (
    name !== undefined && (startsWithPreviously(name, document) || subjectOfReason(name, document, true) !== undefined)
  );
}
