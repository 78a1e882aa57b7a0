import { uniqueBy } from '../../base/collections.js';
import { inCaseOf, squeeze } from '../../base/prose.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import type { Inline } from '../../formats/inline.js';
import { type FieldTable, fieldTableOf } from '../../formats/tables.js';
import { labelPart } from '../../formats/write-lines.js';
import { OWN_NUMBER_LABEL, RECORD_SPECIFIC_LABEL } from '../../languages/en/template-words.js';
import { WORDS } from '../../languages/registry.js';
import { labelIn, type ParsedDocument } from '../../record/document.js';
import { saysNone } from '../fields/blank.js';
import { isFilledBySite, type NewRecordValues, type SkeletonPart } from './boilerplate.js';

// Handles the tables in which a record gives fields such as its status and date.

interface PlacedTable extends FieldTable {
  /** The table's section name and layout, used to find the matching table in other records. */
  name: string;
  first: Passage;
}

export function fieldTables({ passages, languages }: ParsedDocument): PlacedTable[] {
  const isKnown = ({ name }: FieldTable['fields'][number]): boolean =>
    WORDS.labels.inTable.test(labelIn(languages, name.visible.slice(0, 60)));
  return uniqueBy(passages.filter(fieldTableOf), fieldTableOf).flatMap((first) => {
    const table = fieldTableOf(first);
    const holdsFields = table?.fields.some(isKnown) || passages.some((one) => one.label && fieldTableOf(one) === table);
    return table && holdsFields ? { ...table, first, name: `table ${first.section.name} ${table.layout}` } : [];
  });
}

/**
 * Returns the passages with a label on every value of a field table. This includes labels that the parser leaves out,
 * such as "ID".
 */
export function withCellFields(document: ParsedDocument): Passage[] {
  const fields = fieldTables(document).flatMap((table) => table.fields);
  const names = new Map(fields.map(({ name, value }) => [value, name]));
  return document.passages.map((passage) => {
    const name = passage.label === undefined ? names.get(passage.whole) : undefined;
    return name ? { ...passage, label: labelIn(document.languages, name.visible.slice(0, 60)) } : passage;
  });
}

const isKnownLabel = (label: string): boolean =>
  [WORDS.labels.inTable, OWN_NUMBER_LABEL, RECORD_SPECIFIC_LABEL].some((labels) => labels.test(label));

/** Returns a copy of the model record's table with its field names and headers, but without its values. */
export function blankTable(
  table: PlacedTable,
  model: ParsedDocument,
  documents: readonly ParsedDocument[],
  fresh: NewRecordValues,
): SkeletonPart {
  const { rows, layout, first } = table;
  const others = documents.flatMap(fieldTables).filter(({ name }) => name === table.name);
  const shown = (cell: Inline | undefined): string => squeeze(cell?.text ?? '');
  const [top = []] = rows;
  const isInAll = (cell: Inline): boolean =>
    !/\d/.test(cell.text) && others.every((other) => shown(other.rows[0]?.[top.indexOf(cell)]) === shown(cell));
  const labelledIn = (cell: Inline): Passage | undefined =>
    model.passages.find(({ label, whole, value, row }) => {
      const isInside = whole.start >= cell.start && whole.start < cell.start + cell.text.length;
      return label !== undefined && whole !== value && row?.includes(cell) && isInside;
    });
  // True if the first row is a generic header, such as "Field | Value".
  const hasCaptions =
    layout === 'rows' && !isKnownLabel(labelIn(model.languages, top[0]?.visible ?? '')) && top.every(isInAll);
  const valuesOf = (name: Inline): string[] =>
    others.flatMap(({ fields }) =>
      fields.filter((one) => labelName(one.name.visible) === labelName(name.visible)).map(({ value }) => shown(value)),
    );

  const blank = (cell: Inline): string => {
    const own = labelledIn(cell);
    const isShared = others.every((other) => other.rows.flat().some((one) => shown(one) === shown(cell)));
    if (isShared && isFilledBySite(own?.value ?? cell, model.format)) return shown(cell);
    if (own) {
      // Write a value after a label that shares its cell, or the label would be parsed as naming the next cell.
      const value =
        own.label === 'status' ? inCaseOf(own.value.text, fresh.status) : own.label === 'date' ? fresh.today : '';
      return `${labelPart(model.source.text, cell.start, own)} ${value}`.trim();
    }
    if ((hasCaptions && top.includes(cell)) || table.fields.some(({ name }) => name === cell)) return shown(cell);
    return saysNone(shown(cell)) ? shown(cell) : '';
  };
  const isUsual = (row: Inline[], order: number): boolean => {
    if (layout === 'header') return order < 2;
    const [name] = row;
    return layout === 'pairs' || !name || !!labelledIn(name) || valuesOf(name).length * 2 > others.length;
  };
  const kept = rows.filter(isUsual).map((row) => row.map(blank));
  const header = layout === 'header' || hasCaptions ? (kept.shift() ?? []) : [];
  return {
    section: first.section.name,
    start: first.whole.start,
    lines: ['', ...model.format.write.table(header, kept)],
  };
}
