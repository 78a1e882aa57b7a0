import { UserError } from '../base/errors.js';
import type { Piece } from './pieces.js';
import { Source } from './source.js';

/** Writers join their lines with `\n`, whatever the file does. */
export function withOneNewline(before: string, after: string): string {
  return after.includes('\r\n') && !/(?<!\r)\n/.test(before) ? after.replace(/\r?\n/g, '\r\n') : after;
}

/** In a table of separated values, a comma or a quotation mark that an edit brings would end its cell. */
export function requireSameColumns(before: string, after: string, piecesOf: (text: string) => Piece[]): void {
  const misfitsIn = (original: string): number => {
    const { text } = new Source(original);
    const isQuoted = ({ start, end }: { start: number; end: number }): boolean =>
      text[start - 1] === '"' && /^"[^,\s"]|^" +[^,\s]/.test(text.slice(end, end + 5));
    const tables = piecesOf(text).filter(
      ({ rows, start }) => rows && /^(?:,=|\.\. csv)/.test(text.slice(start, start + 6)),
    );
    return tables.flatMap(({ rows = [] }) => {
      const columns = rows.reduce((fewest, row) => Math.min(fewest, row.length), Infinity);
      return rows.flatMap((row) => (row.length > columns || row.flat().some(isQuoted) ? [row] : []));
    }).length;
  };
  if (before && /,={3}|csv-table/.test(after) && misfitsIn(after) > misfitsIn(before))
    throw new UserError(
      'its table of separated values cannot take a comma or a quotation mark',
      'make the change by hand',
    );
}
