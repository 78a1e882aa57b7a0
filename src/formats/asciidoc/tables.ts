import { type Span, spansOf } from '../../base/spans.js';
import { blank } from '../marks.js';
import type { Cell } from '../pieces.js';

/** The cell specifier before a `|`, such as `2+^a`: its column and row span, its alignment and its style. */
const SPECIFIER = /(?<=^|\s)(?:(\d{0,3})(?:\.(\d{1,3}))?[*+])?[<^>]?(?:\.[<^>])?[adehlms]?$/;

const COLS_ATTRIBUTE = /\bcols=(?:["']([^"']*)["']|([^,\]]*))/;

function declaredColumns(style: string): number | undefined {
  const [, quoted, bare] = COLS_ATTRIBUTE.exec(style) ?? [];
  const columns = (quoted ?? bare)?.split(/[,;]/);
  const isCount = columns?.length === 1 && /^\d+$/.test(columns[0] ?? '');
  return isCount ? Number(columns[0]) : columns?.reduce((sum, one) => sum + Number(/(\d+)\*/.exec(one)?.[1] ?? 1), 0);
}

/** Splits a CSV or colon-separated table into cells. Each line is one row. */
function separatedRows(text: string, { start, end }: Span, separator: string): Cell[][] {
  const value = new RegExp(`(?<=^|${separator})(?:"[^"]{0,2000}"|[^${separator}]*)`, 'g');
  return Array.from(text.slice(start, end).matchAll(/\S.*/g), ({ 0: line, index }) =>
    spansOf(line, value, start + index).map((cell) => [cell]),
  );
}

const CSV_FORMAT_ATTRIBUTE = /\bformat=["']?csv/;
/** Captures the value of `cols`, which lists the style of each column. */
const COLUMN_STYLES = /\bcols=["']?([^"'\]]*)/;

/**
 * Splits a table into rows of cells. Cells fill the rows in order, regardless of line breaks. `style` is the attribute
 * line above the table.
 */
export function tableRows(text: string, body: Span, separator: string, style: string): Cell[][] {
  if (/[,:]/.test(separator) || CSV_FORMAT_ATTRIBUTE.test(style))
    return separatedRows(text, body, separator === ':' ? ':' : ',');
  const written = text.slice(body.start, body.end).replace(/^\/\/(?!\/).*/gm, blank);
  const styles = COLUMN_STYLES.exec(style)?.[1]?.split(/[,;]/) ?? [];
  const bars = Array.from(written.matchAll(separator === '!' ? /(?<!\\)!/g : /(?<!\\)\|/g), ({ index }) => index);
  const specifiers = bars.map((bar, order) => {
    const from = Math.max((bars[order - 1] ?? -1) + 1, bar - 14);
    return SPECIFIER.exec((from ? '|' : '') + written.slice(from, bar));
  });
  const widthAt = (order: number): number => Number(specifiers[order]?.[1] || 1);
  const firstLineEnd = `${written}\n`.indexOf('\n', bars[0]);
  const columns =
    declaredColumns(style) ?? bars.reduce((sum, bar, order) => sum + (bar < firstLineEnd ? widthAt(order) : 0), 0);
  const rows: Cell[][] = [];
  // For each later row, how many of its columns are taken by cells that span down from above.
  const taken = new Map<number, number>();
  let filled = Infinity;
  for (const [order, bar] of bars.entries()) {
    if (filled >= columns) filled = taken.get(rows.push([])) ?? 0;
    const limit = (bars[order + 1] ?? written.length) - (specifiers[order + 1]?.[0].length ?? 0);
    const start = body.start + bar + 1;
    const isLiteral = [specifiers[order]?.[0], styles[filled]].some((one) => one?.trim().endsWith('l'));
    rows.at(-1)?.push([{ start, end: start + (isLiteral ? 0 : written.slice(bar + 1, limit).trimEnd().length) }]);
    filled += widthAt(order);
    for (let below = 1; below < Math.min(50, Number(specifiers[order]?.[2] ?? 1)); below++)
      taken.set(rows.length + below, (taken.get(rows.length + below) ?? 0) + widthAt(order));
  }
  return rows;
}
