import { capitalize } from '../../base/prose.js';
import { applySplices, insertAt, lineAt, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import type { Format } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { LINK } from '../../formats/inline.js';
import { NormalizedSource } from '../../formats/source.js';
import { ONLY_SAYS_PARTIAL, TRAILING_ADR_ID } from '../../languages/en/edit-words.js';
import { foreignNames } from '../../languages/foreign/names.js';
import type { RelationLabel } from '../../languages/lexicon.js';
import { mayBeRecordUrl } from '../../languages/references.js';
import { tokenize } from '../../languages/tokens.js';
import { labelIn, type ParsedDocument } from '../../record/document.js';
import { analyse } from '../../record/read.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, addToStatus, replaceValue } from '../fields/write-field.js';
import { digitsLike } from '../style/digits.js';
import type { Language } from '../style/language.js';

export interface RelationToWrite {
  direction: 'supersedes' | 'superseded by' | 'amends' | 'amended by';
  partial: boolean;
  language: Language;
  /** Returns the reference to the other record, for use in text or as a front-matter value (`data`). */
  reference: (form: 'text' | 'data') => string;
  /** The other record's number, if the number alone identifies it. */
  number?: number;
  /** The front-matter key that this log uses for each label. */
  keys?: ReadonlyMap<string, string>;
}

function labelOf({ direction, partial }: RelationToWrite): RelationLabel {
  if (!partial || direction.startsWith('amend')) return direction;
  return direction === 'supersedes' ? 'supersedes in part' : 'superseded in part by';
}

const LIST_OF_RECORDS = new RegExp(String.raw`^(?:${LINK}|ADR[- ]?\d+|[,、]| |and)+$`, 'i');

const REFERENCE_OR_NUMBER_SYMBOL = /^(?:REF|NUMBER)$/;

function fillKey(
  text: string,
  { languages }: ParsedDocument,
  field: Passage,
  reference: string,
  number?: number,
): Splice | undefined {
  const { key, items, text: written, set, append } = dataValueOf(text, field);
  // Skip a nested key, as in `{ id: 4, scope: retries }`: such an item describes a single record.
  if (labelIn(languages, key) !== field.label) return undefined;
  if (isBlank(field)) return set(reference);
  // Append only if the value starts with a reference or a number. After other words, the new id would not be parsed.
  const [first] = tokenize(field.value);
  if (!REFERENCE_OR_NUMBER_SYMBOL.test((first?.symbol === 'QUOTE' ? first.inner?.[0] : first)?.symbol ?? ''))
    return undefined;
  if (!items) return /^\{|\n/.test(field.value.text) ? undefined : set(`${written}, ${reference}`);
  const isNumbers = number !== undefined && items.every((item) => /^\d+$/.test(item));
  return append(isNumbers ? { literal: digitsLike(items.at(-1) ?? '', number) } : reference);
}

/** Adds the other record to an existing field for this relation. Undefined if the field cannot take another record. */
function fillField(
  text: string,
  document: ParsedDocument,
  field: Passage,
  relation: RelationToWrite,
): Splice | undefined {
  const asData = field.kind === 'front-matter';
  const extent = relation.partial && !field.label?.includes('part') ? ` (${relation.language.inPart})` : '';
  const reference = relation.reference(asData ? 'data' : 'text') + extent;
  if (asData) return fillKey(text, document, field, reference, extent ? undefined : relation.number);
  if (isBlank(field)) return replaceValue(text, document.format, field, reference);
  const { start, visible, links } = field.value;
  return links.every(({ url }) => mayBeRecordUrl(url)) && LIST_OF_RECORDS.test(visible.trim())
    ? insertAt(trimmed({ start, text: visible }).end, `, ${reference}`)
    : undefined;
}

function fieldNamed(passages: readonly Passage[], name: string): Passage | undefined {
  return passages.findLast(
    ({ label, section, value }) =>
      label?.replace('superc', 'supers') === name && section.zone === 'head' && !/^\s*\n/.test(value.text),
  );
}

/** Writes the relation into the record's field for it, or else next to the status. */
export function withRelation(text: string, format: Format, relation: RelationToWrite): string {
  const { document, statuses } = analyse(text, format);
  const label = labelOf(relation);
  const field = fieldNamed(document.passages, label) ?? fieldNamed(document.passages, relation.direction);
  const status = statuses.find(({ form }) => form !== 'banner' && (form !== 'front-matter' || field?.kind !== form));
  const last = status?.passages.at(-1);
  const written = relation.language.label(label);
  const sentence = capitalize(written) + relation.language.joint + relation.reference('text');

  let splice = field && fillField(text, document, field, relation);
  if (!splice && status && last && (status.form === 'section' || last.label === undefined)) {
    splice = addToStatus(text, document, status, last, sentence);
  } else if (!splice && last?.kind === 'front-matter') {
    // Keep the key in English unless the existing keys are translated: a tool may need English keys in any language.
    const hasOwnKeys = labelName(dataValueOf(text, last).key) !== last.label;
    const key = relation.keys?.get(label) ?? (hasOwnKeys ? written : label);
    splice = addFieldLike(text, document, last, key, relation.reference('data'));
  } else if (!splice && last) splice = addFieldLike(text, document, last, written, relation.reference('text'));
  return applySplices(text, [splice ?? addBelowTitle(text, document, sentence)]);
}

/** True if the record has a blank "Superseded by" field. */
export function awaitsSuccessor(text: string, format: Format): boolean {
  const field = fieldNamed(analyse(text, format).document.passages, 'superseded by');
  return field !== undefined && isBlank(field);
}

/** Removes the line if it only states a partial supersession, in the form that `withRelation` writes. */
export function withoutPartialLine(text: string, format: Format, line: number): string {
  const span = lineAt(text, new NormalizedSource(text).offsetOf({ line, column: 1 }));
  const said = format.replaceLinks(text.slice(span.start, span.end), '0');
  const [foreign] = foreignNames(labelName(said.slice(0, 200).replace(TRAILING_ADR_ID, '')));
  const isBare = ONLY_SAYS_PARTIAL.test(said) || (foreign?.isWhole && foreign.name.includes('in part'));
  const newline = newlineOf(text);
  const isParagraph =
    text.endsWith(newline + newline, span.start) &&
    (text.startsWith(newline + newline, span.end) || !text.slice(span.end).trim());
  return isBare
    ? applySplices(text, [{ start: span.start - newline.length * (isParagraph ? 2 : 1), end: span.end, text: '' }])
    : text;
}
