import { capitalize } from '../../base/prose.js';
import { applySplices, insertAt, lineAt, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import type { Format } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { LINK } from '../../formats/inline.js';
import { Source } from '../../formats/source.js';
import { foreignNames } from '../../languages/foreign/names.js';
import type { RelationLabel } from '../../languages/lexicon.js';
import { mayBeRecordUrl } from '../../languages/references.js';
import { tokenize } from '../../languages/tokens.js';
import { labelIn, type ParsedDocument } from '../../record/document.js';
import { analyse } from '../../record/read.js';
import { isBlank } from '../fields/blank.js';
import { addBelowTitle, addFieldLike, addToStatus, replaceValue } from '../fields/write-field.js';
import type { Language } from '../style/language.js';
import { digitsLike } from '../style/own-fields.js';

export interface Relation {
  direction: 'supersedes' | 'superseded by' | 'amends' | 'amended by';
  partial: boolean;
  language: Language;
  /** The other record, as it is to be written: in text, or as a key's value in front matter. */
  reference: (form: 'text' | 'data') => string;
  /** Where that alone names it. */
  number?: number;
  /** How the log spells each label as a key of front matter. */
  keys?: ReadonlyMap<string, string>;
}

function labelOf({ direction, partial }: Relation): RelationLabel {
  if (!partial || direction.startsWith('amend')) return direction;
  return direction === 'supersedes' ? 'supersedes in part' : 'superseded in part by';
}

const LIST_OF_RECORDS = new RegExp(String.raw`^(?:${LINK}|ADR[- ]?\d+|[,、]| |and)+$`, 'i');
const ONLY_SAYS_PARTIAL = /^\W*supersede[sd][ _-]in[ _-]part(?:[ _-]by)?\W*?[\w-]+\W*$/i;

function fillKey(
  text: string,
  { languages }: ParsedDocument,
  field: Passage,
  reference: string,
  number?: number,
): Splice | undefined {
  const { key, items, text: written, set, append } = dataValueOf(text, field);
  // An item such as `{ id: 4, scope: retries }` is about its one record.
  if (labelIn(languages, key) !== field.label) return undefined;
  if (isBlank(field)) return set(reference);
  // After other words, a record's id would not be read as one more.
  const [first] = tokenize(field.value);
  if (!/^(?:REF|NUMBER)$/.test((first?.symbol === 'QUOTE' ? first.inner?.[0] : first)?.symbol ?? '')) return undefined;
  if (!items) return /^\{|\n/.test(field.value.text) ? undefined : set(`${written}, ${reference}`);
  const isNumbers = number !== undefined && items.every((item) => /^\d+$/.test(item));
  return append(isNumbers ? { literal: digitsLike(items.at(-1) ?? '', number) } : reference);
}

/** Fills the record's own field for this relation, where it has one that can take another record. */
function fillField(text: string, document: ParsedDocument, field: Passage, relation: Relation): Splice | undefined {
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

/** States the relation beside the record's status. */
export function withRelation(text: string, format: Format, relation: Relation): string {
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
    // English keys are often a tool's, whatever the language of the text.
    const hasOwnKeys = labelName(dataValueOf(text, last).key) !== last.label;
    const key = relation.keys?.get(label) ?? (hasOwnKeys ? written : label);
    splice = addFieldLike(text, document, last, key, relation.reference('data'));
  } else if (!splice && last) splice = addFieldLike(text, document, last, written, relation.reference('text'));
  return applySplices(text, [splice ?? addBelowTitle(text, document, sentence)]);
}

/** Whether the record has a "Superseded by" field that is waiting to be filled. */
export function awaitsSuccessor(text: string, format: Format): boolean {
  const field = fieldNamed(analyse(text, format).document.passages, 'superseded by');
  return field !== undefined && isBlank(field);
}

/** Takes out a line that says nothing but that the relation is partial, as `withRelation` writes one. */
export function withoutPartialLine(text: string, format: Format, line: number): string {
  const span = lineAt(text, new Source(text).offsetOf({ line, column: 1 }));
  const said = format.replaceLinks(text.slice(span.start, span.end), '0');
  const [foreign] = foreignNames(labelName(said.slice(0, 200).replace(/adr\W?\d+\W*$/i, '')));
  const isBare = ONLY_SAYS_PARTIAL.test(said) || (foreign?.isWhole && foreign.name.includes('in part'));
  const newline = newlineOf(text);
  const isParagraph =
    text.endsWith(newline + newline, span.start) &&
    (text.startsWith(newline + newline, span.end) || !text.slice(span.end).trim());
  return isBare
    ? applySplices(text, [{ start: span.start - newline.length * (isParagraph ? 2 : 1), end: span.end, text: '' }])
    : text;
}
