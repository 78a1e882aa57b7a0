import { inCaseOf } from '../../base/prose.js';
import { lineAt, type Span, trimmed } from '../../base/spans.js';
import type { Document, Passage } from '../document.js';
import type { ValueFor } from '../format.js';
import type { Inline } from '../inline.js';

export function fieldLike(text: string, model: Passage, label: string, value: string): string | undefined {
  const line = lineAt(text, model.whole.start);
  const span = trimmed(model.value);
  const head = /^([^\p{L}]*)(\p{L}[\p{L} ]*?)([^\p{L}]*)$/u.exec(
    text.slice(line.start, Math.min(span.start, line.end)),
  );
  const tail = text.slice(Math.min(span.end, line.end), line.end);
  if (!head || /[\p{L}\p{N}]/u.test(tail) || (model.kind === 'paragraph' && !/[:：]/.test(head[3] ?? '')))
    return undefined;
  const [, before = '', written = '', after = ''] = head;
  const gap =
    model.kind === 'cell'
      ? after.replace(/ +\|/, (pad) => `${' '.repeat(Math.max(1, pad.length - 1 + written.length - label.length))}|`)
      : after;
  return `${before}${inCaseOf(written, label)}${/[\s：]$/.test(gap) ? gap : `${gap} `}${value}${tail.replace(/^ +\|/, ' |')}`;
}

/** The marks in `**Status: Accepted**` cannot close around an empty value. */
const OPENS_AROUND_VALUE = /(?<!\S)(?:[*_]{1,3}|\[)(?=\p{L}[^*_]*:$)/u;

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
    const label = text
      .slice(line.start === lastLine ? field.whole.start : line.start, trimmed(field.value).start)
      .trimEnd()
      .replace(OPENS_AROUND_VALUE, '');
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

/** `<short title>` looks like a tag, and is none: it has no attribute, and is not one that stands alone or lays out a table. */
const ANGLED_PROMPT = /<(?!(?:br|hr|t[dhr]|p|li)\b)([a-z][\w-]*)(?:\s[^<>=]{0,200})?>/gi;

export function fillableSpan({ start, text, visible }: Inline): Span {
  let shown = visible;
  for (const { 0: prompt, 1: name, index } of text.slice(0, 1000).matchAll(ANGLED_PROMPT))
    if (!text.includes(`</${name}`)) shown = shown.slice(0, index) + prompt + shown.slice(index + prompt.length);
  return trimmed({ start, text: shown });
}
