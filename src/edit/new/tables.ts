import { uniqueBy } from '../../base/collections.js';
import { inCaseOf, squeeze } from '../../base/prose.js';
import type { Passage } from '../../formats/document.js';
import { labelName } from '../../formats/fields.js';
import type { Inline } from '../../formats/inline.js';
import { type FieldTable, fieldTableOf } from '../../formats/tables.js';
import { labelPart } from '../../formats/write-lines.js';
import { WORDS } from '../../languages/registry.js';
import { labelIn, type ParsedDocument } from '../../record/document.js';
import { saysNone } from '../fields/blank.js';
import { FACT_OF_ONE_RECORD, OWN_NUMBER } from '../style/own-fields.js';
import { type Fresh, isFilledBySite, type Part } from './carried.js';

// The tables in which a record gives its status, date and the like.

interface PlacedTable extends FieldTable {
  /** Tells it from the record's other tables, and is the same in its neighbours. */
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

/** The passages, in which each value of such a table has its label, also one that no reader needs, such as "ID". */
export function withCellFields(document: ParsedDocument): Passage[] {
  const fields = fieldTables(document).flatMap((table) => table.fields);
  const names = new Map(fields.map(({ name, value }) => [value, name]));
  return document.passages.map((passage) => {
    const name = passage.label === undefined ? names.get(passage.whole) : undefined;
    return name ? { ...passage, label: labelIn(document.languages, name.visible.slice(0, 60)) } : passage;
  });
}

const isKnownLabel = (label: string): boolean =>
  [WORDS.labels.inTable, OWN_NUMBER, FACT_OF_ONE_RECORD].some((labels) => labels.test(label));

/** The model's table with its names and headers, and with none of its values. */
export function blankTable(
  table: PlacedTable,
  model: ParsedDocument,
  documents: readonly ParsedDocument[],
  fresh: Fresh,
): Part {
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
  // Such as "Field | Value".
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
      // With no value behind it, such a label would name the next cell.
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
