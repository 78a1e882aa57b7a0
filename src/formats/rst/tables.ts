import { type Span, spansOf } from '../../base/spans.js';
import type { Lines } from '../lines.js';
import type { Cell } from '../pieces.js';

export const GRID_BORDER = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+(?: +=+)+$/;

export const opensTable = (line: string): boolean => GRID_BORDER.test(line) || SIMPLE_BORDER.test(line);
export const isBorder = (line: string): boolean => /^(?:\+[-=][-=+]*|=[= ]*|-[- ]+-)$/.test(line);

/**
 * Returns the line after the table that starts at `from`. A simple table ends at its third border, or at a border with
 * a blank line below. Undefined if it has no such end, and so is not a table.
 */
export function drawnTableEnd(lines: Lines, from: number, to: number): number | undefined {
  if (GRID_BORDER.test(lines.text(from))) return lines.find(from, to, (next) => !/^[+|]/.test(lines.text(next)));
  let borders = 0;
  const isLast = (line: number): boolean =>
    SIMPLE_BORDER.test(lines.text(line)) && (++borders === 2 || lines.isBlank(line + 1));
  const last = lines.find(from + 1, to, isLast);
  return last < to ? last + 1 : undefined;
}

/** Returns the span of each column in a border line, relative to the start of the border. */
export function columnsOf(border: string): Span[] {
  return spansOf(border, /[-=]+/g);
}

/**
 * Splits a line into cells at its separators (`|`, or two spaces), not by column position. This also works with wide
 * characters, and after an edit has broken the alignment.
 */
export function dividedCells(line: string, isGrid: boolean): Span[] {
  return spansOf(line, isGrid ? /(?<=\|)(?:\\.|[^|\\])*(?=\|)/g : /\S+(?: \S+)*/g);
}

export function drawnRows(lines: Lines, from: number, to: number): Cell[][] {
  const isGrid = GRID_BORDER.test(lines.text(from));
  // A cell of the first row may span several columns, so use the second border if it shows more columns.
  const second = lines.find(from + 1, to - 1, (line) => isGrid && isBorder(lines.text(line)));
  const [columns = []] = [from, second]
    .map((line) => columnsOf(lines.text(line)))
    .sort((a, b) => Number(isGrid) * (b.length - a.length));
  const rows: Cell[][] = [];
  let isOpen = false;
  for (let line = from + 1; line < to; line++) {
    const written = lines.text(line);
    if (isBorder(written)) isOpen = false;
    if (!written || isBorder(written)) continue;
    const shift = lines.indent(line) - lines.indent(from);
    const divided = dividedCells(written, isGrid);
    const within = (column: number): number => Math.min(written.length, Math.max(0, column - shift));
    const cells =
      (divided.length === columns.length && !shift) || (isGrid && divided.length < columns.length)
        ? divided
        : columns.slice(0, written.length + shift).map(({ start, end }, order) => ({
            start: within(start),
            end: !isGrid && order === columns.length - 1 ? written.length : within(end),
          }));
    if (!isOpen || (!isGrid && !shift)) rows.push([]);
    const row = rows.at(-1) as Cell[];
    for (const [order, { start, end }] of cells.entries()) {
      const part = { start: lines.start(line) + start, end: lines.start(line) + end };
      const text = written.slice(start, end).trim();
      // A cell with only `..` (an empty comment) is the usual way to write an empty cell.
      if (!row[order]) row[order] = [text === '..' ? { ...part, end: part.start } : part];
      else if (text) row[order].push(part);
    }
    isOpen = true;
  }
  return rows;
}

export function listRows(lines: Lines, from: number, to: number): Cell[][] {
  const rows: Cell[][] = [];
  const first = lines.find(from, to, (line) => !lines.isBlank(line));
  let cellIndent = Infinity;
  for (let line = first; line < to; line++) {
    const opens = (indent: number): boolean =>
      lines.indent(line) <= indent && /^[-*+](?: |$)/.test(lines.text(line).slice(0, 2));
    if (opens(rows.length ? cellIndent - 1 : Infinity)) {
      rows.push([]);
      lines.advance(line, 1);
      cellIndent = lines.indent(line) + Number(lines.isBlank(line));
    }
    const [cell] = rows.at(-1)?.at(-1) ?? [];
    if (opens(cellIndent)) {
      lines.advance(line, 1);
      rows.at(-1)?.push([lines.span(line)]);
    } else if (cell && !lines.isBlank(line)) cell.end = lines.end(line);
  }
  return rows;
}

/**
 * Reads the rows of a `csv-table`, one per line. The header row comes from the `:header:` option, which is among the
 * lines from `options` up to `from`.
 */
export function csvRows(lines: Lines, options: number, from: number, to: number): Cell[][] {
  const header = lines.find(options, from, (line) => lines.text(line).startsWith(':header:'));
  if (header < from) lines.advance(header, ':header:'.length);
  const rowAt = (line: number): Cell[] =>
    Array.from(lines.text(line).matchAll(/(?<=^|,) {0,40}(?:"((?:[^"]|""){0,2000})"|([^,]*))/dg), ({ indices }) => {
      const [start = 0, end = 0] = indices?.[1] ?? indices?.[2] ?? [];
      return [{ start: lines.start(line) + start, end: lines.start(line) + end }];
    });
  const rows = header < from ? [rowAt(header)] : [];
  for (let line = from; line < to; line++) if (!lines.isBlank(line)) rows.push(rowAt(line));
  return rows;
}
