import type { Terms } from './document.js';
import type { Inline } from './inline.js';

export interface TableWords {
  /** The labels that make a row or a column a field. */
  inTable: RegExp;
  inHtmlTable: RegExp;
  /** A column of people or things: the row describes one of them, and not the record. */
  subjectColumn: RegExp;
  /** Headers of a column that is no field and no value, of one that names records, and of one that relates them. */
  detailColumn: RegExp;
  recordColumn: RegExp;
  relationColumn: RegExp;
}

export interface LabelledRow {
  row: Inline[];
  cells: { cell: Inline; label?: string }[];
}

const namesRecord = (cell: Inline | undefined): boolean =>
  Boolean(cell?.links.length) || /\d/.test(cell?.visible.slice(0, 20) ?? '');

/**
 * Gives cells their labels. A table holds a field per row, or one row of fields under a header, or a row per record
 * with a column for what supersedes it. `describesRecord` says that it stands where the record's own fields do.
 */
export function labelCells(rows: readonly Inline[][], describesRecord: boolean, terms: Terms): LabelledRow[] {
  const words = terms.table;
  const nameOf = (cell: Inline | undefined): string =>
    cell?.links.length ? '' : terms.labelOf(cell?.visible.slice(0, 60) ?? '');
  const header = rows[0]?.map(nameOf) ?? [];
  const isFieldRow = (row: readonly Inline[]): boolean =>
    row.length > 1 && row.length <= 3 && words.inTable.test(nameOf(row[0])) && !/\d/.test(nameOf(row[0]));
  const [, onlyRow] = rows.length === 2 ? rows : [];
  if (
    describesRecord &&
    onlyRow &&
    !isFieldRow(onlyRow) &&
    header.some((name) => words.inTable.test(name)) &&
    !words.subjectColumn.test(header[0] ?? '')
  ) {
    const isHeaderAField =
      header.length === 2 && !words.inTable.test(header[1] ?? '') && !words.detailColumn.test(header[1] ?? '');
    if (!isHeaderAField)
      return [{ row: onlyRow, cells: onlyRow.map((cell, column) => ({ cell, label: header[column] })) }];
  }
  return rows.map((row, order) => {
    if (isFieldRow(row) && (order > 0 || !words.inTable.test(header[1] ?? ''))) {
      return { row, cells: row.slice(1).map((cell, column) => ({ cell, label: column ? undefined : nameOf(row[0]) })) };
    }
    const isAboutRecord = order > 0 && namesRecord(row[0]) && words.recordColumn.test(header[0] ?? '');
    const labelAt = (column: number): string | undefined =>
      column && isAboutRecord && words.relationColumn.test(header[column] ?? '') ? header[column] : undefined;
    return { row, cells: row.map((cell, column) => ({ cell, label: labelAt(column) })) };
  });
}
