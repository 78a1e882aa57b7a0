import { UserError } from '../base/errors.js';
import type { Piece } from './pieces.js';
import { NormalizedSource } from './source.js';

/** Converts all line breaks of the edited text to CRLF if the file uses CRLF. Writers always join lines with `\n`. */
export function withOneNewline(before: string, after: string): string {
  return after.includes('\r\n') && !/(?<!\r)\n/.test(before) ? after.replace(/\r?\n/g, '\r\n') : after;
}

/** The start of a CSV table: `,===` in AsciiDoc, or `.. csv-table::` in reStructuredText. */
const CSV_TABLE_START = /^(?:,=|\.\. csv)/;
const MAY_HAVE_CSV_TABLE = /,={3}|csv-table/;

/** Throws if the edit put a comma or a quotation mark into a cell of a CSV table, where it would end the cell. */
export function requireSameColumns(before: string, after: string, piecesOf: (text: string) => Piece[]): void {
  const countBrokenRows = (original: string): number => {
    const { text } = new NormalizedSource(original);
    const isQuoted = ({ start, end }: { start: number; end: number }): boolean =>
      text[start - 1] === '"' && /^"[^,\s"]|^" +[^,\s]/.test(text.slice(end, end + 5));
    const tables = piecesOf(text).filter(
      ({ rows, start }) => rows && CSV_TABLE_START.test(text.slice(start, start + 6)),
    );
    return tables.flatMap(({ rows = [] }) => {
      const columns = rows.reduce((fewest, row) => Math.min(fewest, row.length), Infinity);
      return rows.flatMap((row) => (row.length > columns || row.flat().some(isQuoted) ? [row] : []));
    }).length;
  };
  if (before && MAY_HAVE_CSV_TABLE.test(after) && countBrokenRows(after) > countBrokenRows(before))
    throw new UserError(
      'the new text has a comma or a quotation mark, which would break its CSV table',
      'make the change by hand',
    );
}
