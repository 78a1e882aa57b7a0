import { mayHoldVerb } from './claims/verbs.js';
import { labelName } from './fields.js';
import { type Inline, sliceInline } from './markdown/inline.js';

export interface Table {
  /** Text above the table in the same paragraph. */
  lead: Inline;
  /** The header row first. */
  rows: Inline[][];
}

const DELIMITER_ROW = /^(?=[^|\n]*\|)(?=[^-\n]*-)[ \t|:-]+\r?$/m;

function splitCells(row: Inline): Inline[] {
  const cells: Inline[] = [];
  let from = 0;
  for (const { index } of row.visible.matchAll(/(?<!\\)\|/g)) {
    cells.push(sliceInline(row, from, index));
    from = index + 1;
  }
  cells.push(sliceInline(row, from));
  if (cells.length > 1 && !cells.at(-1)?.text.trim()) cells.pop();
  if (cells.length > 1 && !cells[0]?.text.trim()) cells.shift();
  return cells;
}

/** CommonMark has no tables, so they arrive as paragraphs. Each row is read alone, so that a stray backtick stays in it. */
export function readTable(
  start: number,
  text: string,
  read: (start: number, text: string) => Inline,
): Table | undefined {
  if (!text.includes('|')) return undefined;
  const delimiter = DELIMITER_ROW.exec(text);
  if (!delimiter && !(text.startsWith('|') && text.endsWith('|'))) return undefined;
  const headerStart = delimiter && delimiter.index > 1 ? text.lastIndexOf('\n', delimiter.index - 2) + 1 : 0;
  const rows: Inline[][] = [];
  let offset = headerStart;
  for (const line of text.slice(headerStart).split('\n')) {
    if (offset !== delimiter?.index) rows.push(splitCells(read(start + offset, line)));
    offset += line.length + 1;
  }
  return { lead: read(start, text.slice(0, headerStart)), rows };
}

const FIELD_NAME =
  /^(?:(?:(?:adr |decision |current )?status|state|date|category|title|authors?|deciders?)$|(?:partially |partly )?(?:super[sc]ede[sd]?|replace[sd]|obsoletes)\b)/;
/** A column of people or things: the row describes one of them, and not the record. */
const OTHER_SUBJECT =
  /^(?:reviewers?|approvers?|name|role|team|person|stakeholders?|component|item|task|phase|step|option|old|new)$/;

export interface LabelledRow {
  row: Inline[];
  cells: { cell: Inline; label?: string | undefined }[];
}

const nameOf = (cell: Inline | undefined): string =>
  cell?.links.length ? '' : labelName(cell?.visible.slice(0, 60) ?? '');
const namesRecord = (cell: Inline | undefined): boolean =>
  Boolean(cell?.links.length) || /\d/.test(cell?.visible.slice(0, 20) ?? '');

/**
 * Gives cells their labels. A table holds a field per row, or one row of fields under a header, or a row per record
 * with a column for what supersedes it. `describesRecord` says that it stands where the record's own fields do.
 */
export function labelCells(rows: readonly Inline[][], describesRecord: boolean): LabelledRow[] {
  const header = rows[0]?.map(nameOf) ?? [];
  const isFieldRow = (row: readonly Inline[]): boolean =>
    row.length > 1 && row.length <= 3 && FIELD_NAME.test(nameOf(row[0])) && !/\d/.test(nameOf(row[0]));
  const [, onlyRow] = rows.length === 2 ? rows : [];
  if (
    describesRecord &&
    onlyRow &&
    !isFieldRow(onlyRow) &&
    header.some((name) => FIELD_NAME.test(name)) &&
    !OTHER_SUBJECT.test(header[0] ?? '')
  ) {
    const isHeaderAField =
      header.length === 2 &&
      !FIELD_NAME.test(header[1] ?? '') &&
      !/^(?:extent|scope|owners?|version)$/.test(header[1] ?? '');
    if (!isHeaderAField)
      return [{ row: onlyRow, cells: onlyRow.map((cell, column) => ({ cell, label: header[column] })) }];
  }
  return rows.map((row, order) => {
    if (isFieldRow(row) && (order > 0 || !FIELD_NAME.test(header[1] ?? ''))) {
      return { row, cells: row.slice(1).map((cell, column) => ({ cell, label: column ? undefined : nameOf(row[0]) })) };
    }
    const isAboutRecord =
      order > 0 && namesRecord(row[0]) && /^(?:adr|id|record|decision|old|new|no|number|)(?: |$)/.test(header[0] ?? '');
    const labelAt = (column: number): string | undefined =>
      column && isAboutRecord && mayHoldVerb(header[column] ?? '') ? header[column] : undefined;
    return { row, cells: row.map((cell, column) => ({ cell, label: labelAt(column) })) };
  });
}

export function withCellLabels({ text, visible }: Inline): string {
  const characters = visible.split('');
  for (const found of text.matchAll(/>(?:status|date|super[sc]ede[sd](?: by)?)(?=<\/)/gi)) {
    characters[found.index] = '\n';
    characters[found.index + found[0].length] = ':';
  }
  return characters.join('');
}
