import { capitalize } from '../base/text.js';
import type { Passage } from '../record/document.js';
import { labelName } from '../record/fields.js';
import { analyse } from '../record/read.js';
import { mayBeRecordUrl } from '../record/references.js';
import { Source } from '../record/source.js';
import { addBelowTitle, addFieldLike, replaceValue } from './fields.js';
import { dataValueOf } from './front-matter.js';
import { digitsLike } from './heading.js';
import { isBlank } from './placeholder.js';
import { applySplices, insertAt, insertParagraphAfter, lineAt, newlineOf, type Splice, trimmed } from './splice.js';

export interface Relation {
  direction: 'supersedes' | 'superseded by';
  partial: boolean;
  /** The other record, as it is to be written: in text, or as a key's value in front matter. */
  reference: (form: 'text' | 'data') => string;
  /** Where that alone names it. */
  number?: number | undefined;
  /** How the log spells each label as a key of front matter. */
  keys?: ReadonlyMap<string, string>;
}

function labelOf({ direction, partial }: Relation): string {
  return !partial ? direction : direction === 'supersedes' ? 'supersedes in part' : 'superseded in part by';
}

function fillKey(text: string, field: Passage, reference: string, number: number | undefined): Splice | undefined {
  const { key, items, text: written, set, append } = dataValueOf(text, field);
  // An item such as `{ id: 4, scope: retries }` is about its one record.
  if (labelName(key) !== field.label) return undefined;
  if (isBlank(field)) return set(reference);
  if (!items) return /^\{|\n/.test(field.value.text) ? undefined : set(`${written}, ${reference}`);
  const isNumbers = number !== undefined && items.every((item) => /^\d+$/.test(item));
  return append(isNumbers ? { literal: digitsLike(items.at(-1) ?? '', number) } : reference);
}

/** Fills the record's own field for this relation, where it has one that can take another record. */
function fillField(text: string, field: Passage, relation: Relation): Splice | undefined {
  const asData = field.kind === 'front-matter';
  const extent = relation.partial && !field.label?.includes('part') ? ' (in part)' : '';
  const reference = relation.reference(asData ? 'data' : 'text') + extent;
  if (asData) return fillKey(text, field, reference, extent ? undefined : relation.number);
  if (isBlank(field)) return replaceValue(text, field, reference);
  const { start, visible, links } = field.value;
  return links.every(({ url }) => mayBeRecordUrl(url)) && /^(?:\ue001+|ADR[- ]?\d+|,| |and)+$/i.test(visible.trim())
    ? insertAt(trimmed({ start, text: visible }).end, `, ${reference}`)
    : undefined;
}

function fieldNamed(passages: readonly Passage[], name: string): Passage | undefined {
  return passages.findLast(
    ({ label, section, value }) =>
      label?.replace('superc', 'supers') === name && section.zone === 'head' && !/^\s*\n/.test(value.text),
  );
}

/** States the relation beside the record's status. */
export function withRelation(text: string, relation: Relation): string {
  const { document, statuses } = analyse(text);
  const label = labelOf(relation);
  const field = fieldNamed(document.passages, label) ?? fieldNamed(document.passages, relation.direction);
  const status = statuses.find(({ form }) => form !== 'banner' && (form !== 'front-matter' || field?.kind !== form));
  const last = status?.passages.at(-1);
  const sentence = `${capitalize(label)} ${relation.reference('text')}`;

  let splice = field && fillField(text, field, relation);
  if (!splice && last && (status?.form === 'section' || last.label === undefined)) {
    const block = document.blocks.findLast(({ start }) => start <= last.whole.start);
    const endsInList = last.listDepth > 0 || last.kind === 'cell';
    splice = insertParagraphAfter(text, endsInList ? (block?.end ?? 0) : trimmed(last.whole).end, sentence);
  } else if (!splice && last?.kind === 'front-matter') {
    splice = addFieldLike(text, document, last, relation.keys?.get(label) ?? label, relation.reference('data'));
  } else if (!splice && last) splice = addFieldLike(text, document, last, label, relation.reference('text'));
  return applySplices(text, [splice ?? addBelowTitle(text, document, sentence)]);
}

/** Whether the record has a "Superseded by" field that is waiting to be filled. */
export function awaitsSuccessor(text: string): boolean {
  const field = fieldNamed(analyse(text).document.passages, 'superseded by');
  return field !== undefined && isBlank(field);
}

/** Takes out a line that says nothing but that the relation is partial, as `withRelation` writes one. */
export function withoutPartialLine(text: string, line: number): string {
  const span = lineAt(text, new Source(text).offsetOf({ line, column: 1 }));
  const isBare = /^\W*supersede[sd][ _-]in[ _-]part(?:[ _-]by)?\W*?(?:\[(?:\\.|[^\]\\])*\]\([^)]*\)|[\w-]+)\W*$/i.test(
    text.slice(span.start, span.end),
  );
  const newline = newlineOf(text);
  const isParagraph =
    text.endsWith(newline + newline, span.start) &&
    (text.startsWith(newline + newline, span.end) || !text.slice(span.end).trim());
  return isBare
    ? applySplices(text, [{ start: span.start - newline.length * (isParagraph ? 2 : 1), end: span.end, text: '' }])
    : text;
}
