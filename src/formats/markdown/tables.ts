import { type Inline, type InlineReader, sliceInline } from '../inline.js';
import type { TableWords } from '../outline.js';

interface MarkdownTable {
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

/**
 * Parses a paragraph as a table, since CommonMark itself has no tables. Undefined if it is not one. Each row is parsed
 * separately, so that an unmatched backtick cannot affect other rows.
 */
export function readTable(start: number, text: string, read: InlineReader): MarkdownTable | undefined {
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

/** Returns the visible text of an HTML table, with each known label on a new line and followed by a colon. */
export function withCellLabels({ text, visible }: Inline, { inHtmlTable }: TableWords): string {
  const characters = visible.split('');
  for (const found of text.matchAll(new RegExp(`>(?:${inHtmlTable.source})(?=</)`, 'gi'))) {
    characters[found.index] = '\n';
    characters[found.index + found[0].length] = ':';
  }
  return characters.join('');
}
