import { eastAsianWidth } from 'get-east-asian-width';
import { UserError } from '../../base/errors.js';
import { applySplices, lineAt, newlineOf, type Splice } from '../../base/spans.js';
import { requireSameColumns, withOneNewline } from '../finish-edit.js';
import type { Piece } from '../pieces.js';
import { NormalizedSource } from '../source.js';
import { scanRst } from './blocks.js';
import { columnsOf, dividedCells, GRID_BORDER, isBorder, opensTable } from './tables.js';

// Heading underlines and table borders must fit their text, so this module redraws them after an edit changes that
// text.

/** Returns the width in screen columns: 2 for each East Asian wide character, and 0 for each combining mark. */
export function widthOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, '')].reduce((sum, char) => sum + eastAsianWidth(char.codePointAt(0) ?? 0), 0);
}

function adornments(text: string, { start, outerEnd = 0 }: Piece, isNewFile: boolean): Splice[] {
  const [title, below] = [lineAt(text, start), lineAt(text, outerEnd)];
  const above = lineAt(text, Math.max(0, title.start - newlineOf(text).length));
  const underline = text.slice(below.start, below.end).trimEnd();
  const width = widthOf(text.slice(title.start, title.end).trimEnd());
  const lines = text.slice(above.start, above.end).trimEnd() === underline ? [above, below] : [below];
  const fits = isNewFile ? underline.length === width : underline.length >= width;
  return fits ? [] : lines.map((line) => ({ ...line, text: underline.charAt(0).repeat(width) }));
}

/** Splits a line into cells at these screen columns. Correct only for a line that the edit has not changed. */
function cellsByColumn(line: string, starts: readonly number[]): string[] {
  const cells = starts.map(() => '');
  let column = 0;
  for (const char of line) {
    cells[starts.findLastIndex((start) => start <= column)] += char;
    column += widthOf(char);
  }
  return cells;
}

function redrawn(table: string, indent: string, isOld: (line: string) => boolean): string {
  const lines = (indent + table).split(/\r?\n/).map((line) => line.slice(indent.length).trimEnd());
  const isGrid = GRID_BORDER.test(lines[0] ?? '');
  const columns = columnsOf(lines[0] ?? '');
  const starts = columns.map(({ start }) => start);
  const cellsOf = (line: string): string[] => {
    const divided = dividedCells(line, isGrid).map(({ start, end }) => line.slice(start, end));
    const cells = isBorder(line)
      ? columnsOf(line).map(() => '')
      : !isGrid && isOld(line)
        ? cellsByColumn(line, starts)
        : divided;
    const wordsIn = (text: string): string => text.match(/[^\s|]+/g)?.join(' ') ?? '';
    const isWhole = isBorder(line) || wordsIn(cells.join(' ')) === wordsIn(line);
    if (cells.length === columns.length && isWhole) return cells.map((cell) => cell.trimEnd());
    throw new UserError('the borders of its table cannot be redrawn to fit the new text', 'make the change by hand');
  };
  const rows = lines.map(cellsOf);
  const widths = columns.map(({ start, end }, order) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[order] ?? '') + Number(isGrid)), end - start),
  );
  const jointAfter = (order: number): string =>
    ' '.repeat((starts[order + 1] ?? 0) && (starts[order + 1] ?? 0) - (columns[order]?.end ?? 0));
  const draw = (line: string, row: number): string => {
    const [edge, filler] = isBorder(line) ? ['+', line.charAt(Number(isGrid))] : ['|', ' '];
    const cells = widths.map((width, order) => {
      const cell = rows[row]?.[order] ?? '';
      return cell + filler.repeat(width - widthOf(cell)) + (isGrid ? edge : jointAfter(order));
    });
    return (indent + (isGrid ? edge : '') + cells.join('')).trimEnd();
  };
  return lines.map(draw).join('\n').slice(indent.length);
}

const LINK_IN_EMPHASIS =
  /(?<![\w*\\])(\*\*?)([^\s*`][^*`\n]{0,300}?) ?((?::doc:)?`[^`\n]{1,600}`(?:__)?)([;.）)]{0,2} ?)([^*\n]{0,500})\1/g;

/** Inline markup cannot nest, so close the emphasis before a newly added link and reopen it after the link. */
function withLinksOutsideEmphasis(before: string, after: string): string {
  const oldMarks = new Set(before.match(LINK_IN_EMPHASIS));
  return after.replace(LINK_IN_EMPHASIS, (written, mark, front, link, joint, rest) =>
    oldMarks.has(written) || !/^:|_$/.test(link) || !before
      ? written
      : `${mark}${front}${mark} ${link}${joint}${rest && mark + rest + mark}`,
  );
}

export function finishEdit(before: string, edited: string): string {
  requireSameColumns(before, edited, (text) => scanRst(text).pieces);
  const after = withLinksOutsideEmphasis(before, edited);
  const { text } = new NormalizedSource(after);
  const oldLines = new Set(before.split(/\r?\n/).map((line) => line.trim()));
  const isOld = (line: string): boolean => oldLines.has(line.trim());
  const splices = scanRst(text).pieces.flatMap((piece): Splice[] => {
    const { kind, rows, start, end } = piece;
    const lines = kind === 'heading' || rows ? after.slice(start, end).split(/\r?\n/) : [];
    if (lines.every(isOld)) return [];
    if (kind === 'heading') return adornments(after, piece, before === '');
    if (!opensTable(lines[0]?.trim() ?? '')) return [];
    const indent = ' '.repeat(start - lineAt(text, start).start);
    // A line can be split by column if it is unchanged or blank, or is an indented row of a new file's template.
    const fits = (line: string): boolean => isOld(line) || !line.trim() || (before === '' && line[0] === ' ');
    return [{ start, end, text: redrawn(after.slice(start, end), indent, fits) }];
  });
  return withOneNewline(before, applySplices(after, splices));
}
