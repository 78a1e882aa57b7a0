import { printable } from '../../base/escape.js';
import { lineAt, linesAfter, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import type { Writer } from '../format.js';
import type { Inline } from '../inline.js';
import type { Outline, Passage, Section } from '../outline.js';
import { blockAt, COMMON_WRITING, fieldLike, lineBelow, linesBefore, spanOfRow } from '../write-lines.js';
import { blankFields } from './blank-fields.js';
import { markerFor } from './index-markers.js';

/** Escapes Markdown syntax, and braces, which start code in MDX. ERB ignores backslashes, so `<%` becomes an entity. */
function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]<|~{}]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replaceAll('\\<%', '&lt;%');
}

function code(plain: string): string {
  const fence = '`'.repeat(Math.max(0, ...(plain.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const gap = /^`|`$/.test(plain) ? ' ' : '';
  return fence + gap + plain + gap + fence;
}

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** Writes a table. Markdown requires a header, so the first row becomes the header if there is none. */
function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const [first = [], ...rest] = header.length ? [header, ...rows] : rows;
  return [first, first.map(() => '---'), ...rest].map(row);
}

function addRow(text: string, model: readonly Inline[], cells: readonly string[], isAbove: boolean): Splice {
  const { start, end } = spanOfRow(model);
  const line = text.slice(lineAt(text, start).start, start).trimStart().startsWith('|')
    ? row(cells)
    : cells.join(' | ');
  return isAbove ? linesBefore(text, start, [line]) : linesAfter(text, end, [line]);
}

function addField(text: string, document: Outline, model: Passage, label: string, value: string): Splice | undefined {
  const line = fieldLike(text, model, label, value);
  if (line === undefined) return undefined;
  const own = lineAt(text, trimmed(model.value).end);
  const isHeaderRow = model.kind === 'cell' && blockAt(document, model.whole.start)?.start === own.start;
  return isHeaderRow
    ? linesAfter(text, own.end + newlineOf(text).length, [line])
    : lineBelow(text, document, model, line);
}

function headingEnd(text: string, offset: number): number {
  const { end } = lineAt(text, offset);
  return end + (/^(?:\r\n|\n|\r)[ \t]*(?:=+|-+)[ \t]*(?=[\r\n]|$)/.exec(text.slice(end, end + 500))?.[0].length ?? 0);
}

function headingLike(text: string, { heading, level }: Section): string[] {
  const line = lineAt(text, heading?.start ?? 0);
  const written = text.slice(line.start, line.end).trim();
  return written.startsWith('#') ? [written] : [written, (level === 1 ? '=' : '-').repeat(written.length)];
}

export const MARKDOWN_WRITER: Writer = {
  ...COMMON_WRITING,
  text: escapeMarkdown,
  code,
  title: (plain, readsBack) => (readsBack && !/[{}<]/.test(plain) ? plain : escapeMarkdown(plain).replace(/#$/, '\\#')),
  heading: (level, content) => `${'#'.repeat(level)} ${content}`,
  link: (label, url) => `[${label}](${url})`,
  table,
  indexMarker: markerFor,
  headingStart: (text, offset) => lineAt(text, offset).start,
  headingEnd,
  headingLike,
  addRow,
  addField,
  blankFields,
  finishEdit: (_, after) => after,
};
