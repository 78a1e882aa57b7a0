import { lineAt } from '../../base/spans.js';
import type { ValueFor } from '../format.js';
import type { Outline, Passage } from '../outline.js';
import { labelPart } from '../write-lines.js';

/** What a data cell holds, unless it is the first of its row. */
const VALUE_CELL = /(?<=<\/t[dh]>\s{0,80})(<td\b[^<>]{0,200}>).*?(?=<\/td>)/gis;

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
    if (/^<table\b.*<\/table>$/is.test(html)) {
      // An empty cell would have no place to fill.
      if (order !== lastBlock) lines.push(...html.replace(VALUE_CELL, '$1-').split(/\r?\n/));
    } else {
      const label = labelPart(text, line.start === lastLine ? field.whole.start : line.start, field);
      const hardBreak = /(?: {2}|\\|<br\s*\/?>)$/.exec(text.slice(line.start, line.end))?.[0] ?? '';
      const gap = label.endsWith('：') ? '' : ' ';
      lines.push((label + gap + value).trimEnd() + (value ? hardBreak : ''));
    }
    lastBlock = order;
    lastLine = line.start;
  }
  return lines;
}
