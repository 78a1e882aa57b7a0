import type { Span } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import { fieldTableOf } from '../../formats/tables.js';
import { REASON_WORDS } from '../../languages/en/reason-words.js';
import { spellingsOf } from '../../languages/foreign/phrases.js';
import { WORDS } from '../../languages/registry.js';
import type { Status } from '../../languages/status.js';
import type { ParsedDocument } from '../document.js';

// The labels of the fields that explain a status.

/** A field's label as it is written, without its marks. */
export interface FieldName extends Span {
  text: string;
}

/** The status that a label is about. `any` names none, and so is about the current one. */
export type Subject = Status | 'any';

const NAME = /\p{L}(?:[\p{L}\p{M}\d _'’-]*[\p{L}\p{M}\d])?/u;

/** A column's header is no label: it stands above many values. */
export function fieldNameOf(passage: Passage, { source }: ParsedDocument): FieldName | undefined {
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

/** Undefined unless this label or heading gives the reason for a status. */
export function subjectOfReason(
  written: string,
  { languages }: ParsedDocument,
  inStatus: boolean,
): Subject | undefined {
  const words = labelName(written);
  if (REASON_WORDS.label.test(words) || (inStatus && REASON_WORDS.labelInStatus.test(words))) return 'any';
  const foreign = Object.entries(languages.ofForm()?.reasons ?? {}).find(([, phrases]) =>
    spellingsOf(phrases).some((spelling) => labelName(spelling) === words),
  );
  return (foreign?.[0] as Subject | undefined) ?? eventIn(words, REASON_WORDS.labelOfEvent);
}

export function subjectOfDay(written: string): Subject | undefined {
  const words = labelName(written);
  return REASON_WORDS.dayLabel.test(words) ? 'any' : eventIn(words, REASON_WORDS.dayLabelOfEvent);
}

/** Whether it opens as "previously rejected" does. */
export function tellsOfPast(text: string, { languages }: ParsedDocument): boolean {
  const opening = text.trimStart().slice(0, 20).toLowerCase();
  return [WORDS.writes, languages.ofForm()?.writes].some((writes) => writes && opening.startsWith(writes.previously));
}

/** A field such as "Previously rejected: too costly", which keeps the reason for an earlier status. */
export function isPastReason(passage: Passage, document: ParsedDocument): boolean {
  return passage.label !== undefined && tellsOfPast(fieldNameOf(passage, document)?.text ?? '', document);
}

/** The reason for the status, or for an earlier one. */
export function isReasonField(passage: Passage, document: ParsedDocument): boolean {
  const name = fieldNameOf(passage, document)?.text;
  return name !== undefined && (tellsOfPast(name, document) || subjectOfReason(name, document, true) !== undefined);
}
