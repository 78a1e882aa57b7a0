import { groupBy, unique } from '../base/collections.js';
import type { Passage, Section } from '../formats/document.js';
import { type Inline, plainText, sliceInline } from '../formats/inline.js';
import { looseFieldsIn } from '../formats/loose-fields.js';
import { fieldTableOf } from '../formats/tables.js';
import { WORDS } from '../languages/registry.js';
import { labelIn, type ParsedDocument } from './document.js';
import type { FieldIdentity } from './fields.js';
import { isRecordField } from './status/places.js';

// Finds every field of a record, whatever its name and form.

export interface WrittenField extends FieldIdentity {
  /** The field's value, or one value for each item if it is a list. */
  values: Inline[];
  /** The passages that contain the field's label and values. */
  passages: Passage[];
}

const LONGEST_VALUE = 200;
const LONGEST_LABEL = 60;

const asWritten = (text: string): string => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, '');

function writtenLabel({ keyStart, whole, value, label = '' }: Passage, { source }: ParsedDocument): string {
  const opening = source.text.slice(keyStart ?? whole.start, (keyStart ?? whole.start) + LONGEST_LABEL);
  const isApart = keyStart === undefined && whole.start === value.start;
  const written = keyStart === undefined ? opening.slice(0, value.start - whole.start) : opening.split(/[:=]/)[0];
  return (!isApart && asWritten(written ?? '')) || label;
}

/** Returns the passages with a value that is written below its label: a list, or one short paragraph. */
export function passagesBelow(field: Passage): Passage[] {
  const below: Passage[] = [];
  for (let next = field.next; next && next.listDepth > field.listDepth; next = next.next) below.push(next);
  const { next } = field;
  const isParagraph = next?.kind === 'paragraph' && next.label === undefined && !field.listDepth && !field.markedAs;
  return below.length ? below : isParagraph && field.section.name === '' && isShort(next) ? [next] : [];
}

const isShort = ({ whole }: Passage): boolean =>
  whole.text.length < LONGEST_VALUE && !/[.!?。]\s*$/.test(whole.visible);

function labelledField(passages: Passage[], first: Passage, document: ParsedDocument): WrittenField {
  const { kind, label = '', value, section } = first;
  const below = kind === 'paragraph' && !/[^\s*_\\]/.test(value.text) ? passagesBelow(first) : [];
  return {
    label,
    written: writtenLabel(first, document),
    form: kind === 'front-matter' ? 'front matter' : kind === 'cell' ? 'table' : 'line',
    isOwn: kind === 'front-matter' || isRecordField(first, document) || section.name === 'status',
    values: below.length ? below.map(({ whole }) => whole) : passages.map((passage) => passage.value),
    passages: [...passages, ...below],
  };
}

function looseFields(passage: Passage, { languages }: ParsedDocument): WrittenField[] {
  return looseFieldsIn(passage.value).flatMap(({ name, value, opensText }): WrittenField | [] => {
    if (opensText && passage.label !== undefined) return [];
    const written = asWritten(name);
    return { label: labelIn(languages, written), written, form: 'line', isOwn: false, values: [value], passages: [] };
  });
}

/**
 * Returns the fields that are written in tables. The parser sets `label` only on the cells of well-known fields, so the
 * others are found here.
 */
function tableFields(cells: readonly Passage[], document: ParsedDocument): WrittenField[] {
  const byStart = groupBy(cells, ({ row, whole }) => row?.findLast(({ start }) => start <= whole.start)?.start);
  const tables = unique(cells.flatMap((cell) => fieldTableOf(cell) ?? []));
  const rows = unique(cells.flatMap((cell) => (fieldTableOf(cell) || cell.row?.length !== 2 ? [] : [cell.row])));
  const pairs = [
    ...tables.flatMap(({ fields }) => fields.map((field) => ({ ...field, isOwn: true }))),
    ...rows.flatMap(([name, value]) => (name && value ? { name, value, isOwn: false } : [])),
  ];
  return pairs.flatMap(({ name, value, isOwn }): WrittenField | [] => {
    const written = asWritten(plainText(name));
    if (!written || written.length > LONGEST_LABEL) return [];
    const passages = [name, value].flatMap(({ start }) => byStart.get(start) ?? []);
    const label = labelIn(document.languages, written);
    const isKnown = WORDS.labels.inTable.test(label) && passages.some((cell) => isRecordField(cell, document));
    return { label, written, form: 'table', isOwn: isOwn || isKnown, values: [value], passages };
  });
}

function sectionFields(document: ParsedDocument): WrittenField[] {
  const passagesBySection = groupBy(document.passages, ({ section }) => section);
  const children = groupBy(document.sections, ({ parent }) => parent);
  const contentOf = (section: Section): Passage[] =>
    (passagesBySection.get(section) ?? [])
      .filter(({ kind }) => kind !== 'heading')
      .concat((children.get(section) ?? []).flatMap(contentOf));
  return document.sections.flatMap((section): WrittenField | [] => {
    const { heading, parent, zone } = section;
    if (!heading || heading.text.length > LONGEST_LABEL || parent?.zone === 'options') return [];
    const written = asWritten(plainText(heading).replace(/^[\d.\s]+/, ''));
    const content = contentOf(section).slice(0, 20);
    // A section with only a code block has no passages, but is not empty. Use its heading as the value in that case.
    const values = content.length
      ? content.map(({ whole }) => whole)
      : [sliceInline(heading, 0, section.hasContent && hasCode(section, document) ? undefined : 0)];
    const label = labelIn(document.languages, written);
    return { label, written, form: 'section', isOwn: !parent && zone !== 'options', values, passages: content };
  });
}

const hasCode = ({ content }: Section, { blocks }: ParsedDocument): boolean =>
  blocks.some(({ kind, start }) => kind === 'code' && start >= content.start && start < content.end);

/** True if a field here may be about the whole record. A field in an option or a subsection is only about that part. */
function mayDescribeRecord(passage: Passage, document: ParsedDocument): boolean {
  const { section, listDepth } = passage;
  if (section.zone === 'head') return true;
  return isRecordField(passage, document) || (section.zone !== 'options' && !section.parent && listDepth < 2);
}

export function findFields(document: ParsedDocument): WrittenField[] {
  const passages = document.passages.filter((passage) => mayDescribeRecord(passage, document));
  const cells = passages.filter(({ kind }) => kind === 'cell');
  const inTables = tableFields(cells, document);
  const tabled = new Set(inTables.flatMap(({ values }) => values.map(({ start }) => start)));
  const labelled = passages.filter(({ label, value }) => label !== undefined && !tabled.has(value.start));
  // In front matter, each item of a list is a separate passage. Group the items by the position of their key.
  const lists = groupBy(labelled, (passage) => passage.keyStart ?? passage);
  const loose = passages.filter(({ kind, section }) => kind === 'paragraph' && section.zone === 'head');
  return [
    ...[...lists.values()].flatMap((list) => (list[0] ? labelledField(list, list[0], document) : [])),
    ...inTables,
    ...sectionFields(document),
    ...loose.flatMap((passage) => looseFields(passage, document)),
  ];
}
