import { printable } from '../../base/escape.js';
import { lineAt, linesAfter, newlineOf, type Span, type Splice } from '../../base/spans.js';
import type { ValueFor, Writer } from '../format.js';
import type { Inline } from '../inline.js';
import type { Outline, Passage } from '../outline.js';
import { NormalizedSource } from '../source.js';
import {
  COMMON_WRITING,
  fieldLike,
  fieldLinesWithValues,
  indentedEnd,
  lineBelow,
  linesBefore,
  rowBelow,
  spanOfRow,
} from '../write-lines.js';
import { scanRst } from './blocks.js';
import { finishEdit, widthOf } from './finish-edit.js';

const USUAL_ADORNMENTS = '=-~^"+';
const ADORNMENT = /^([!-/:-@[-`{-~])\1+\s*$/;

function escapeRst(text: string): string {
  return printable(text).replace(/[\\`*|<]|_(?![\p{L}\p{N}])|:(?=:$)/gu, '\\$&');
}

/** Escapes leading characters that would start a list or another block, for text that begins a table cell. */
const escapeBlockStart = (content: string): string =>
  content.replace(/^(?:[-+.>#•]|:(?!\w+:`)|=(?==))/, '\\$&').replace(/^(\(?\w{1,6})([.)] )/, '$1\\$2');

/** Writes a heading in the style that `text` uses for this level. A new level gets a character that is not used yet. */
function heading(level: number, content: string, text = ''): string {
  const used = scanRst(new NormalizedSource(text).text).adornments;
  const unused = [...USUAL_ADORNMENTS].filter((char) => !used.includes(char));
  const adornment = [...used, ...unused][level - 1] ?? '.';
  const line = adornment.charAt(0).repeat(Math.max(4, widthOf(content)));
  return [...(adornment.length > 1 ? [line] : []), content, line].join('\n');
}

function lineBeside(text: string, line: Span, step: 1 | -1): Span {
  const gap = newlineOf(text).length;
  return lineAt(text, step > 0 ? Math.min(text.length, line.end + gap) : Math.max(0, line.start - gap));
}

/** Returns the start of the heading, including its overline and any labels (`.. _name:`) above it. */
function headingStart(text: string, offset: number): number {
  const title = lineAt(text, offset);
  const above = lineBeside(text, title, -1);
  const start = ADORNMENT.test(text.slice(above.start, above.end)) ? above.start : title.start;
  return start - (/(?<=^|\n)(?:\.\. _.*:\s+)+$/.exec(text.slice(Math.max(0, start - 500), start))?.[0].length ?? 0);
}

function headingEnd(text: string, offset: number): number {
  return lineBeside(text, lineAt(text, offset), 1).end;
}

const PAGE_EXTENSION = /\.(?:rst|md)$/;
const RST_EXTENSION = /\.rst$/;

/**
 * Writes a link in the syntax of `model`: an ordinary link, a `:doc:` role, or a `toctree` entry. Sphinx names a page
 * without its extension.
 */
function link(label: string, url: string, model = '`'): string {
  const page = decodeURIComponent(url).replace(PAGE_EXTENSION, '');
  if (!model.includes('`'))
    return model.endsWith('>')
      ? `${label.replaceAll('\\', '')} <${page}>`
      : RST_EXTENSION.test(model)
        ? decodeURIComponent(url)
        : page;
  if (!model.startsWith(':')) return `\`${label} <${url}>\`__`;
  return model.includes('<') && label !== page ? `:doc:\`${label} <${page}>\`` : `:doc:\`${page}\``;
}

function listRow(cells: readonly string[], lead = '   * -'): string[] {
  const below = `${' '.repeat(lead.length - 1)}-`;
  return cells.map((cell, order) => `${order ? below : lead} ${escapeBlockStart(cell)}`.trimEnd());
}

function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const opening = ['.. list-table::', ...(header.length ? ['   :header-rows: 1'] : []), ''];
  return [...opening, ...[header, ...rows].flatMap((cells) => listRow(cells))];
}

/** Inserts a table row. In a table with borders the row need not be aligned, since `finishEdit` redraws the table. */
function addRow(text: string, model: readonly Inline[], cells: readonly string[], isAbove: boolean): Splice {
  const { start, end } = spanOfRow(model);
  const first = lineAt(text, start);
  const lead = text.slice(first.start, start);
  const indent = /^[ \t]*/.exec(lead)?.[0] ?? '';
  const add = (lines: string[]): Splice => (isAbove ? linesBefore(text, start, lines) : linesAfter(text, end, lines));
  if (/^\s*[-*+] +[-*+]\s*$/.test(lead)) return add(listRow(cells, lead.trimEnd()));
  if (lead.trimStart().startsWith('|')) {
    const border = `${indent}+${'-+'.repeat(cells.length)}`;
    const line = `${indent}| ${cells.map(escapeBlockStart).join(' | ')} |`;
    return add(isAbove ? [line, border] : [border, line]);
  }
  const isCsv = /^[ "]*,[ "]*$/.test(
    text.slice((model[0]?.start ?? 0) + (model[0]?.text.length ?? 0), model[1]?.start),
  );
  const quoted = cells.map((cell) => `"${escapeBlockStart(cell).replaceAll('"', '""')}"`);
  return add([indent + (isCsv ? quoted.join(', ') : cells.map((cell) => escapeBlockStart(cell) || '..').join('  '))]);
}

function addField(text: string, document: Outline, model: Passage, label: string, value: string): Splice | undefined {
  if (model.row) return rowBelow(RST_WRITER, text, model, label, value);
  const line = fieldLike(text, model, label, value);
  const isNumbered = /^\s*\(?\w+[.)] /.test(line ?? '');
  if (line === undefined || isNumbered) return undefined;
  const isItem = model.markedAs || model.listDepth;
  return isItem
    ? linesAfter(text, indentedEnd(text, model.whole.start), [line])
    : lineBelow(text, document, model, line);
}

/**
 * Copies the fields for a new record. A definition list term cannot have an empty definition, so it becomes `:term:`.
 */
function blankFields(document: Outline, fields: readonly Passage[], valueFor: ValueFor): string[] {
  const shown = fields.filter(({ markedAs }) => markedAs !== 'hidden');
  return fieldLinesWithValues(document, shown, valueFor, ({ markedAs }, written, value) => {
    const lead = written.trim();
    return `${markedAs && lead[0] !== ':' ? `:${lead.replace(/[*:]/g, '')}:` : lead} ${value}`.trimEnd();
  });
}

export const RST_WRITER: Writer = {
  ...COMMON_WRITING,
  text: escapeRst,
  code: (plain) => `\`\`${plain}\`\``,
  title: (plain, readsBack) =>
    readsBack && !/[`*|\\]|_\b|^\W/.test(plain) ? plain : escapeRst(plain).replace(/^[-+.:]/, '\\$&'),
  heading,
  link,
  table,
  indexMarker: (_, side) => `.. adr-guard:index:${side}`,
  headingStart,
  headingEnd,
  headingLike: (text, { level, heading: written }) => [heading(level, written?.text ?? '', text)],
  nextItemLead: (lead, id) =>
    COMMON_WRITING.nextItemLead(lead, id).replace(/^(\s*)1(?=[.)] )/, (_, indent) => `${indent}2`),
  addRow,
  addField,
  blankFields,
  finishEdit,
};
