import { labelName } from './fields.js';
import type { Inline } from './inline.js';
import type { ParserTerms, Passage } from './outline.js';

interface LabelledRow {
  row: Inline[];
  cells: { cell: Inline; label?: string }[];
}

/**
 * A table in the part of a record that has its metadata. `fields` lists every name and value, even for unknown names.
 */
export interface FieldTable {
  rows: readonly Inline[][];
  fields: { name: Inline; value: Inline }[];
  /**
   * Where the names are: in the first row (`header`), in the first column (`rows`), or alternating with the values
   * along each row (`pairs`).
   */
  layout: 'header' | 'rows' | 'pairs';
}

const MAX_FIELD_ROWS = 50;

const TABLES = new WeakMap<readonly Inline[], FieldTable>();

export function fieldTableOf({ row }: Passage): FieldTable | undefined {
  return row && TABLES.get(row);
}

const namesRecord = (cell: Inline | undefined): boolean =>
  Boolean(cell?.links.length) || /\d/.test(cell?.visible.slice(0, 20) ?? '');

const nameIn = (cell: Inline | undefined, terms: ParserTerms): string =>
  cell?.links.length ? '' : terms.labelOf(cell?.visible.slice(0, 60) ?? '');

/**
 * True if the cell could be a field's name. False if it is empty, or has a number, a template placeholder or a status.
 */
function mayBeName(cell: Inline | undefined, terms: ParserTerms): boolean {
  const words = cell && cell.text.length < 200 && !/[\d{[<]/.test(cell.visible) ? labelName(cell.visible) : '';
  return words !== '' && !terms.table.isStatus(words);
}

function isFieldRow(row: readonly Inline[], terms: ParserTerms): boolean {
  if (row.length < 2 || row.length > 3) return false;
  const name = nameIn(row[0], terms);
  return terms.table.inTable.test(name) && !/\d/.test(name);
}

/**
 * Guesses a table's layout. A name's value is either to its right or below it, and the other of those two cells is then
 * another name.
 */
function layoutOf(rows: readonly Inline[][], header: readonly string[], terms: ParserTerms): FieldTable['layout'] {
  const words = terms.table;
  const [top = [], second = []] = rows;
  const isName = (cell: Inline | undefined): boolean => mayBeName(cell, terms);
  if (words.subjectColumn.test(header[0] ?? '')) return 'rows';
  const opensPair = (order: number, column: number): boolean => {
    const [cell, right] = rows[order]?.slice(column) ?? [];
    if (column % 2 || !isName(cell) || !words.inTable.test(nameIn(cell, terms))) return false;
    return order > 0 || (!isName(right) && (rows.length === 1 || isName(second[column])));
  };
  const isPaired = top.length > 3 && top.length % 2 === 0;
  if (isPaired && rows.some((row, order) => row.some((_, column) => opensPair(order, column)))) return 'pairs';
  // Check for a second, different field name. In a template, "{status}" below "Status" is a value, not another name.
  const hasSecondFieldRow = isFieldRow(second, terms) && nameIn(second[0], terms) !== header[0];
  if (!second.length || hasSecondFieldRow || !header.some((name) => words.inTable.test(name))) return 'rows';
  if (header.length !== 2) return 'header';
  const isKnown = words.inTable.test(header[1] ?? '') || words.detailColumn.test(header[1] ?? '');
  if (!words.inTable.test(header[0] ?? '')) return 'header';
  return isName(top[1]) && (isKnown || !isName(second[0])) ? 'header' : 'rows';
}

function fieldsOf(rows: readonly Inline[][], layout: FieldTable['layout']): FieldTable['fields'] {
  const field = (name: Inline, value: Inline | undefined): FieldTable['fields'] => (value ? [{ name, value }] : []);
  if (layout === 'header') return rows[0]?.flatMap((name, column) => field(name, rows[1]?.[column])) ?? [];
  const isName = (column: number): boolean => (layout === 'pairs' ? column % 2 === 0 : column === 0);
  return rows.flatMap((row) => row.flatMap((name, column) => (isName(column) ? field(name, row[column + 1]) : [])));
}

/**
 * Assigns field labels to a table's cells. A table either contains fields, or has one row per record with a column such
 * as "Superseded by". `describesRecord` is true if the table is in the part of the record that has its metadata.
 */
export function labelCells(rows: readonly Inline[][], describesRecord: boolean, terms: ParserTerms): LabelledRow[] {
  const words = terms.table;
  const nameOf = (cell: Inline | undefined): string => nameIn(cell, terms);
  const [top = [], second] = rows;
  const header = top.map(nameOf);
  const layout = describesRecord && rows.length <= MAX_FIELD_ROWS ? layoutOf(rows, header, terms) : undefined;
  const table = layout && { rows, layout, fields: fieldsOf(rows, layout) };
  if (table) for (const row of rows) TABLES.set(row, table);
  if (layout === 'header' && second && rows.length === 2)
    return [{ row: second, cells: second.map((cell, column) => ({ cell, label: header[column] })) }];
  if (layout === 'pairs')
    return rows.flatMap((row) =>
      fieldsOf([row], layout).map(({ name, value }) => ({
        row,
        cells: isFieldRow([name, value], terms)
          ? [{ cell: value, label: nameOf(name) }]
          : [{ cell: name }, { cell: value }],
      })),
    );
  const isHeader = words.inTable.test(header[1] ?? '') && mayBeName(top[1], terms);
  return rows.map((row, order) => {
    if (isFieldRow(row, terms) && (order > 0 || !isHeader)) {
      return { row, cells: row.slice(1).map((cell, column) => ({ cell, label: column ? undefined : nameOf(row[0]) })) };
    }
    const isAboutRecord = order > 0 && namesRecord(row[0]) && words.recordColumn.test(header[0] ?? '');
    const labelAt = (column: number): string | undefined =>
      column && isAboutRecord && words.relationColumn.test(header[column] ?? '') ? header[column] : undefined;
    return { row, cells: row.map((cell, column) => ({ cell, label: labelAt(column) })) };
  });
}
