import { countWhile, groupBy, unique } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import { widthOf } from './finish-edit.js';
import { columnsOf, GRID_BORDER, isBorder } from './tables.js';

// Parses tables for HTML rendering, with row and column spans. Fact extraction uses `tables.ts` instead, which
// tolerates more errors and ignores spans.

export interface RstTableLayout {
  rows: { lines: string[]; columns?: number; rows?: number }[][];
  headers: number;
}

/** Splits a line into one entry per screen column. A wide character is followed by an empty entry. */
const screenColumns = (line: string): string[] =>
  (line.match(/\P{Mn}\p{Mn}*/gu) ?? []).flatMap((char) => (widthOf(char) > 1 ? [char, ''] : char));

interface Box {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Finds the smallest closed box that has this top left corner. */
function boxAt(grid: readonly string[][], top: number, left: number): Box | undefined {
  const isOneOf = (marks: string, row: number, column: number): boolean => marks.includes(grid[row]?.[column] || ' ');
  for (let right = left + 1; isOneOf('-=+', top, right); right++) {
    for (
      let bottom = top + 1;
      isOneOf('+', top, right) && isOneOf('|+', bottom, right) && isOneOf('|+', bottom, left);
      bottom++
    )
      if (isOneOf('+', bottom, right) && /^\+[-=+]*$/.test(grid[bottom]?.slice(left, right).join('') ?? ''))
        return { top, left, bottom, right };
  }
  return undefined;
}

function gridTable(lines: readonly string[]): RstTableLayout | undefined {
  const grid = lines.map(screenColumns);
  const width = (grid[0]?.length ?? 0) - 1;
  if (grid.some(({ length }) => length !== width + 1)) return undefined;
  // For each column, the bottom row of the boxes found so far.
  const reached = Array<number>(width).fill(0);
  const boxes: Box[] = [];
  for (let top = 0; top < grid.length - 1; top++)
    for (let left = reached.indexOf(top); left >= 0; left = reached.indexOf(top, left)) {
      const box = boxAt(grid, top, left);
      if (!box) return undefined;
      boxes.push(box);
      reached.fill(box.bottom, left, box.right);
    }
  const [tops = [], lefts = []] = (['top', 'left'] as const).map((side) =>
    unique(boxes.map((box) => box[side])).sort((a, b) => a - b),
  );
  const between = (edges: number[], from: number, to: number): number =>
    countWhile(edges, (edge) => edge < to) - countWhile(edges, (edge) => edge < from);
  const rows = Array.from(groupBy(boxes, ({ top }) => top).values(), (row) =>
    row.map(({ top, left, bottom, right }) => ({
      lines: grid.slice(top + 1, bottom).map((line) => line.slice(left + 1, right).join('')),
      columns: between(lefts, left, right),
      rows: between(tops, top, bottom),
    })),
  );
  const headerRule = lines.slice(0, -1).findIndex((line) => line.startsWith('+='));
  return { rows, headers: countWhile(tops, (top) => top < headerRule) };
}

function simpleTable([border = '', ...lines]: readonly string[]): RstTableLayout | undefined {
  const starts = columnsOf(border).map(({ start }) => start);
  const table: RstTableLayout = { rows: [], headers: 0 };
  let row: string[][] = [];
  // Finishes the current row. The border line below it defines which columns its cells span. Returns false if a column
  // edge cuts through a word.
  const close = (rule: string): boolean => {
    const edges = columnsOf(rule).map(({ start }) => start);
    const cells = edges.map((start, order) => ({
      lines: row.map((line) => line.slice(start, edges[order + 1]).join('')),
      columns: starts.filter((one) => one >= start && one < (edges[order + 1] ?? Infinity)).length,
    }));
    if (row.length) table.rows.push(cells);
    const cutsWord = row.some((line) => edges.some((edge) => line[edge - 1]?.trim() && line[edge]?.trim()));
    row = [];
    return !cutsWord;
  };
  for (const [order, line] of lines.entries()) {
    const opensRow = screenColumns(line).slice(0, starts[1]).join('').trim() !== '';
    if ((isBorder(line) || opensRow) && !close(isBorder(line) ? line : border)) return undefined;
    if (!isBorder(line) && (row.length || line)) row.push(screenColumns(line));
    else if (line.startsWith('=') && order < lines.length - 1) table.headers = table.rows.length;
  }
  return table;
}

/** Parses a grid table or a simple table. Undefined if the text does not line up with the borders. */
export function drawnTable(lines: readonly string[]): RstTableLayout | undefined {
  return GRID_BORDER.test(lines[0] ?? '') ? gridTable(lines) : simpleTable(lines);
}

export function csvCells(text: string, delimiter: string): RstTableLayout['rows'] {
  const mark = escapeRegExp(delimiter);
  const field = new RegExp(`[ ]*(?:"((?:[^"]|"")*)"[ ]*|([^\\n${mark}]*))(${mark}|\\n+|$)`, 'g');
  const rows: RstTableLayout['rows'] = [[]];
  for (const { 1: quoted, 2: bare = '', 3: end, index } of text.matchAll(field)) {
    if (index < text.length) rows.at(-1)?.push({ lines: (quoted?.replaceAll('""', '"') ?? bare).split('\n') });
    if (end?.startsWith('\n')) rows.push([]);
  }
  return rows.filter(({ length }) => length);
}
