import { lineAt } from '../../base/spans.js';
import type { ValueFor } from '../format.js';
import type { Outline, Passage } from '../outline.js';
import { labelPart } from '../write-lines.js';

/** Matches an HTML table's `<td>` and its content, unless the cell is the first in its row. */
const VALUE_CELL = /(?<=<\/t[dh]>\s{0,80})(<td\b[^<>]{0,200}>).*?(?=<\/td>)/gis;

const WHOLE_HTML_TABLE = /^<table\b.*<\/table>$/is;
const HARD_LINE_BREAK = /(?: {2}|\\|<br\s*\/?>)$/;

export function blankFields({ source, blocks }: Outline, fields: readonly Passage[], valueFor: ValueFor): string[] {
  const { text } = source;
  const lines: string[] = [];
  let lastBlock = -1;
  let lastLine = -1;
  for (const field of fields) {
    const value = valueFor(field);
    const line = lineAt(text, field.whole.start);
    const order = blocks.findLastIndex(({ start }) => start <= field.whole.start);
    const block = blocks[order];
    if (value === undefined || !block) continue;
    if (order !== lastBlock && (!field.listDepth || !lines.length)) lines.push('');
    const html = block.kind === 'html' ? text.slice(block.start, block.end) : '';
    if (WHOLE_HTML_TABLE.test(html)) {
      // Put "-" in each value cell, since an empty cell would have no text for a later edit to replace.
      if (order !== lastBlock) lines.push(...html.replace(VALUE_CELL, '$1-').split(/\r?\n/));
    } else {
      const label = labelPart(text, line.start === lastLine ? field.whole.start : line.start, field);
      const hardBreak = HARD_LINE_BREAK.exec(text.slice(line.start, line.end))?.[0] ?? '';
      const gap = label.endsWith('：') ? '' : ' ';
      lines.push((label + gap + value).trimEnd() + (value ? hardBreak : ''));
    }
    lastBlock = order;
    lastLine = line.start;
  }
  return lines;
}
