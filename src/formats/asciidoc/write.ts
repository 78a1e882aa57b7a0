import { printable } from '../../base/escape.js';
import { relativePath } from '../../base/paths.js';
import { matchAt } from '../../base/patterns.js';
import { insertAt, lineAt, linesAfter, newlineOf, type Splice, trimmed } from '../../base/spans.js';
import type { ValueFor, Writer } from '../format.js';
import type { Inline } from '../inline.js';
import type { Outline, Passage } from '../outline.js';
import { requireSameColumns, withOneNewline } from '../settling.js';
import {
  blankLines,
  blockAt,
  COMMON_WRITING,
  fieldLike,
  lineBelow,
  linesBefore,
  rowBelow,
  spanOfRow,
} from '../write-lines.js';
import { scanAsciiDoc } from './blocks.js';

const asReference = (char: string): string => `&#${char.charCodeAt(0)};`;

/** A backslash escapes only where there is markup, so what may be markup is written as a character reference. */
function escapeAsciiDoc(plain: string): string {
  const isPaired = (char: string): boolean => plain.indexOf(char) !== plain.lastIndexOf(char);
  return printable(plain).replace(
    /([*`#+^~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}]))|[[\]|{\\]|<(?=<)|&(?=#?\w+;)|:(?=:)|;(?=;)|\+$/gu,
    (char, pairs) => (pairs && !isPaired(char) ? char : asReference(char)),
  );
}

const IN_MODULE = /^(?:.*\/)?modules\/([^/]+)\/(?:pages\/(.*))?/;

/** Antora takes a page's path from the top of its module's pages, and names any other module. */
function pathTo(from: string, to: string): string {
  const [[, own] = [], [, module, page] = []] = [from, to].map((path) => IN_MODULE.exec(path) ?? []);
  return own && page ? (module === own ? page : `${module}:${page}`) : relativePath(from, to);
}

function link(label: string, url: string, model = 'xref:'): string {
  // Each included page begins with its title, which needs a blank line above it.
  if (model.startsWith('include::')) return `\ninclude::${decodeURIComponent(url)}${model.slice(model.indexOf('['))}`;
  const isPage = /\.adoc$/.test(url) && !model.startsWith('link:');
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

/** With the lines that go on from it, and the items nested in it. */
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
  // The last of several lines with breaks needs one too, now that another follows.
  const { start = 0, end = 0 } = blockAt(document, model.whole.start) ?? {};
  const endsBrokenLines = / \+\s*\n/.test(text.slice(start, end)) && trimmed(model.whole).end === end;
  return endsBrokenLines ? insertAt(end, ` +${newlineOf(text)}${line}`) : lineBelow(text, document, model, line);
}

/** The lines right below a document's title are its header. */
function headingEnd(text: string, offset: number): number {
  const { start, end } = lineAt(text, offset);
  const below = text.startsWith('= ', start)
    ? /(?:\r?\n(?![=*])[ \t]*\S.*)*/y
    : /\r?\n([=\-~^+])\1+[ \t]*(?=[\r\n]|$)/y;
  return end + (/^[=#]{2,} /.test(text.slice(start, end)) ? 0 : (matchAt(below, text, end)?.[0].length ?? 0));
}

/** With the anchors and attributes above it. */
function headingStart(text: string, offset: number): number {
  const { start } = lineAt(text, offset);
  return start - (/(?<=^|\n)(?:\[.*\][ \t\r]*\n)+$/.exec(text.slice(Math.max(0, start - 500), start))?.[0].length ?? 0);
}

/** A value that repeats an attribute stays, and so does an include. An attribute that held a number goes. */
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
  const includes = document.passages.filter(({ section, whole }) => !section.name && /^include::\D*$/.test(whole.text));
  return [...blankLines(document, fields, kept, lineOf), ...includes.flatMap(({ whole }) => ['', whole.text])];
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
  // A line in square brackets holds attributes.
  marksAround: (before, after) => ({
    ...COMMON_WRITING.marksAround(before, after),
    stop: before[0] === '[' ? '.' : '',
  }),
  addRow,
  addField,
  blankFields,
  settle(before, after) {
    requireSameColumns(before, after, (text) => scanAsciiDoc(text).pieces);
    return withOneNewline(before, after);
  },
};
