import { printable } from '../../base/escape.js';
import { relativePath } from '../../base/paths.js';
import { matchAt } from '../../base/patterns.js';
import { insertAt, lineAt, linesAfter, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import { requireSameColumns, withOneNewline } from '../finish-edit.js';
import type { ValueFor, Writer } from '../format.js';
import type { Inline } from '../inline.js';
import type { Outline, Passage } from '../outline.js';
import {
  blockAt,
  COMMON_WRITING,
  fieldLike,
  fieldLinesWithValues,
  lineBelow,
  linesBefore,
  rowBelow,
  spanOfRow,
} from '../write-lines.js';
import { scanAsciiDoc } from './blocks.js';

const asReference = (char: string): string => `&#${char.charCodeAt(0)};`;

/**
 * Escapes possible markup as character references (`&#42;`). A backslash would not do, since AsciiDoc shows it wherever
 * no real markup follows.
 */
function escapeAsciiDoc(plain: string): string {
  const isPaired = (char: string): boolean => plain.indexOf(char) !== plain.lastIndexOf(char);
  return printable(plain).replace(
    /([*`#+^~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}]))|[[\]|{\\]|<(?=<)|&(?=#?\w+;)|:(?=:)|;(?=;)|\+$/gu,
    (char, pairs) => (pairs && !isPaired(char) ? char : asReference(char)),
  );
}

const IN_MODULE = /^(?:.*\/)?modules\/([^/]+)\/(?:pages\/(.*))?/;

/**
 * In Antora, a link's path is relative to the module's `pages` folder, with a `module:` prefix for another module.
 * Outside Antora it is an ordinary relative path.
 */
function pathTo(from: string, to: string): string {
  const [[, own] = [], [, module, page] = []] = [from, to].map((path) => IN_MODULE.exec(path) ?? []);
  return own && page ? (module === own ? page : `${module}:${page}`) : relativePath(from, to);
}

const ADOC_EXTENSION = /\.adoc$/;

function link(label: string, url: string, model = 'xref:'): string {
  // Each included page begins with its title, which needs a blank line above it.
  if (model.startsWith('include::')) return `\ninclude::${decodeURIComponent(url)}${model.slice(model.indexOf('['))}`;
  const isPage = ADOC_EXTENSION.test(url) && !model.startsWith('link:');
  return `${isPage ? 'xref' : 'link'}:${url}[${model.endsWith('[]') ? '' : label.replaceAll('=', asReference)}]`;
}

const row = (cells: readonly string[]): string =>
  cells
    .map((cell) => `|${cell}`)
    .join(' ')
    .trimEnd();

function addRow(text: string, model: readonly Inline[], cells: readonly string[], isAbove: boolean): Splice {
  const { start, end } = spanOfRow(model);
  const gap = model[0]?.text.startsWith(' ') ? ' ' : '';
  const isStacked = model.some((cell) => cell.start > lineAt(text, start).end);
  const padded = cells.map((cell) => gap + cell);
  const isSeparated = text[(model[0]?.start ?? 0) - 1] !== '|';
  const separated = cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(',');
  const lines = isSeparated ? [separated] : isStacked ? padded.map((cell) => row([cell])) : [row(padded)];
  const between = isStacked ? [''] : [];
  return isAbove ? linesBefore(text, start, [...lines, ...between]) : linesAfter(text, end, [...between, ...lines]);
}

/** Returns the end of the list item at this offset, including its continuation lines and nested items. */
function itemEnd(text: string, offset: number): number {
  const { start, end } = lineAt(text, offset);
  const marker = /^\s*([*.-]+) /.exec(text.slice(start, end))?.[1]?.replace(/./g, '[$&]');
  const nestedLines = new RegExp(String.raw`(?:\r?\n(?![ \t]*${marker} |[=|*_-]{4}|--\s)[ \t]*\S.*)*`, 'y');
  return end + ((marker && matchAt(nestedLines, text, end)?.[0].length) || 0);
}

function addField(text: string, document: Outline, model: Passage, label: string, value: string): Splice | undefined {
  if (model.row) return rowBelow(ASCIIDOC_WRITER, text, model, label, value);
  const line = fieldLike(text, model, label, value);
  if (line === undefined) return undefined;
  if (model.listDepth) return linesAfter(text, itemEnd(text, model.whole.start), [line]);
  // In a paragraph whose lines end in " +" (a hard break), the last line needs one too before another line is added.
  const { start = 0, end = 0 } = blockAt(document, model.whole.start) ?? {};
  const endsBrokenLines = / \+\s*\n/.test(text.slice(start, end)) && trimmed(model.whole).end === end;
  return endsBrokenLines ? insertAt(end, ` +${newlineOf(text)}${line}`) : lineBelow(text, document, model, line);
}

/**
 * Returns the end of the heading, including its underline or, for the document title, the header lines right below it.
 */
function headingEnd(text: string, offset: number): number {
  const { start, end } = lineAt(text, offset);
  const below = text.startsWith('= ', start)
    ? /(?:\r?\n(?![=*])[ \t]*\S.*)*/y
    : /\r?\n([=\-~^+])\1+[ \t]*(?=[\r\n]|$)/y;
  return end + (/^[=#]{2,} /.test(text.slice(start, end)) ? 0 : (matchAt(below, text, end)?.[0].length ?? 0));
}

/** Returns the start of the heading, including the anchor and attribute lines above it. */
function headingStart(text: string, offset: number): number {
  const { start } = lineAt(text, offset);
  return start - (/(?<=^|\n)(?:\[.*\][ \t\r]*\n)+$/.exec(text.slice(Math.max(0, start - 500), start))?.[0].length ?? 0);
}

const UNNUMBERED_INCLUDE = /^include::\D*$/;

/**
 * Copies the fields for a new record. Values such as `{revdate}` and includes in the preamble are kept. An attribute
 * that contained a number and gets no new value is dropped, except for the date.
 */
function blankFields(document: Outline, fields: readonly Passage[], valueFor: ValueFor): string[] {
  const { text } = document.source;
  const kept = (field: Passage): string | undefined => {
    const value = valueFor(field);
    if (value !== undefined && /^\s*\{[\w-]+\}\s*$/.test(field.value.text)) return field.value.text.trim();
    const isUnused = field.markedAs === 'hidden' && !value && field.label !== 'date' && /\d/.test(field.value.text);
    return isUnused ? undefined : value;
  };
  const lineOf = (field: Passage, lead: string, value: string): string => {
    const line = lineAt(text, field.whole.start);
    const lineBreak = text.slice(line.start, line.end).trimEnd().endsWith(' +') ? ' +' : '';
    return `${lead.replace(/^\.(\p{L}.*)/u, '$1:')} ${value}`.trimEnd() + lineBreak;
  };
  const includes = document.passages.filter(
    ({ section, whole }) => !section.name && UNNUMBERED_INCLUDE.test(whole.text),
  );
  return [
    ...fieldLinesWithValues(document, fields, kept, lineOf),
    ...includes.flatMap(({ whole }) => ['', whole.text]),
  ];
}

const heading = (level: number, content: string): string => `${'='.repeat(level)} ${content}`;

export const ASCIIDOC_WRITER: Writer = {
  ...COMMON_WRITING,
  text: escapeAsciiDoc,
  code: (plain) => `\`${escapeAsciiDoc(plain)}\``,
  title: (plain, readsBack) => (readsBack && !/[{[<]/.test(plain) ? plain : escapeAsciiDoc(plain)),
  heading,
  pathTo,
  url: (path) => COMMON_WRITING.url(path).replace(/^([\w-]+)%3A/, '$1:'),
  link,
  table: (header, rows) => [
    header.length ? '[%header]' : `[cols=${rows[0]?.length}]`,
    '|===',
    ...[header, ...rows].map(row).filter(Boolean),
    '|===',
  ],
  indexMarker: (_, side) => `// adr-guard:index:${side}`,
  headingStart,
  headingEnd,
  headingLike: (_, section) => [heading(section.level, section.heading?.text ?? '')],
  itemEnd,
  // AsciiDoc reads a line that starts with `[` and ends with `]` as attributes, so end such a line with a full stop.
  marksAround: (before, after) => ({
    ...COMMON_WRITING.marksAround(before, after),
    stop: before[0] === '[' ? '.' : '',
  }),
  addRow,
  addField,
  blankFields,
  finishEdit(before, after) {
    requireSameColumns(before, after, (text) => scanAsciiDoc(text).pieces);
    return withOneNewline(before, after);
  },
};
