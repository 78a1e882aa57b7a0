import { lineAt } from '../../base/spans.js';
import type { Document, Passage } from '../document.js';
import type { ValueFor } from '../format.js';
import { labelPart } from '../write-lines.js';

export function blankFields({ source, blocks }: Document, fields: readonly Passage[], valueFor: ValueFor): string[] {
  const { text } = source;
  const lines: string[] = [];
  let lastBlock = -1;
  let lastLine = -1;
  for (const field of fields) {
    const value = valueFor(field);
    const line = lineAt(text, field.whole.start);
    const order = blocks.findLastIndex(({ start }) => start <= field.whole.start);
    const block = blocks[order];
    const isColumn = (field.row && field.row.indexOf(field.value) !== 1) || (field.row?.length ?? 0) > 2;
    if ((value === undefined && !isColumn) || !block || (isColumn && line.start === lastLine)) continue;
    if (order !== lastBlock && (!field.listDepth || !lines.length)) lines.push('');
    const head =
      field.row && order !== lastBlock
        ? /^.*\n[ \t|:-]+(?=\r?\n)/.exec(text.slice(block.start, block.end))?.[0].split(/\r?\n/)
        : undefined;
    const isHeaderRow = head && line.start <= block.start;
    if (head && !isHeaderRow) lines.push(...head);
    const label = labelPart(text, line.start === lastLine ? field.whole.start : line.start, field);
    const hardBreak = /(?: {2}|\\|<br\s*\/?>)$/.exec(text.slice(line.start, line.end))?.[0] ?? '';
    lines.push(
      isColumn
        ? `|${'  |'.repeat(field.row?.length ?? 0)}`
        : field.row
          ? `${label} ${value} |`
          : `${label} ${value}`.trimEnd() + (value ? hardBreak : ''),
    );
    if (isHeaderRow) lines.push(head[1] ?? '');
    lastBlock = order;
    lastLine = line.start;
  }
  return lines;
}
