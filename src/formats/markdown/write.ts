import { printable } from '../../base/escape.js';
import { lineAt, type Splice } from '../../base/spans.js';
import type { Section } from '../document.js';
import type { TickMove, Writer } from '../format.js';
import { markerFor } from './index-markers.js';
import { blankFields, fieldLike, fillableSpan } from './write-fields.js';

/** Braces too, since in MDX they hold code. */
function escapeMarkdown(text: string): string {
  return printable(text).replace(/[\\`*[\]<|~{}]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

function encodeLinkPath(path: string): string {
  const encoded = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return path.replace(/[ -#%&'():<>?[-^`{-}]|[^ -\uffff]/g, encoded);
}

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

function headingEnd(text: string, offset: number): number {
  const { end } = lineAt(text, offset);
  return end + (/^(?:\r\n|\n|\r)[ \t]*(?:=+|-+)[ \t]*(?=[\r\n]|$)/.exec(text.slice(end, end + 500))?.[0].length ?? 0);
}

function headingLike(text: string, { heading, level }: Section): string[] {
  const line = lineAt(text, heading?.start ?? 0);
  const written = text.slice(line.start, line.end).trim();
  return written.startsWith('#') ? [written] : [written, (level === 1 ? '=' : '-').repeat(written.length)];
}

function nextItemLead(lead: string, id: (digits: string) => string = (digits) => digits): string {
  return lead
    .replace(/^(\s*)(?!1\b)(\d{1,3})(?=[.)] )/, (_, indent, number) => `${indent}${Number(number) + 1}`)
    .replace(/(?<=[-*+.] .*)\d+/, id);
}

function itemEnd(text: string, offset: number): number {
  const { start, end } = lineAt(text, offset);
  const indent = text.slice(start, end).search(/\S/);
  const nestedLines = new RegExp(String.raw`(?:\s*[\r\n][ \t]{${indent + 1},}\S.*)*`, 'y');
  nestedLines.lastIndex = end;
  return end + (nestedLines.exec(text)?.[0].length ?? 0);
}

const BOX = /\[[ x]\][\s*_]*(\p{L}+)(?: by\b.*)?/giu;

function moveTick(text: string, { list, offset, isChosen, tail }: TickMove): Splice[] {
  const boxes = /\[x\]\W*$/i.test(text.slice(Math.max(0, offset - 8), offset))
    ? [...text.slice(list.start, list.end).matchAll(BOX)]
    : [];
  const chosen = boxes.find(([, word = '']) => isChosen(word));
  if (!chosen) return [];
  return boxes.map((box) => {
    const start = list.start + box.index;
    const takesTail = box === chosen && tail && !/\d/.test(box[0]);
    const written = takesTail ? `[x] ${box[1]}${tail}` : `[${box === chosen ? 'x' : ' '}]${box[0].slice(3)}`;
    return { start, end: start + box[0].length, text: written };
  });
}

/** Marks that close around a word: bold, code, an element, a template's braces. */
const CLOSING = /^(?:[*_`"\]]|<\/(?!t[dh]>)\w+>|\s?\})*/;

export const MARKDOWN_WRITER: Writer = {
  text: escapeMarkdown,
  title: (plain, readsBack) => (readsBack && !/[{}<]/.test(plain) ? plain : escapeMarkdown(plain).replace(/#$/, '\\#')),
  heading: (level, content) => `${'#'.repeat(level)} ${content}`,
  url: encodeLinkPath,
  link: (label, url) => `[${label}](${url})`,
  table: (header, rows) => [header, header.map(() => '---'), ...rows].map(row),
  indexMarker: markerFor,
  headingEnd,
  headingLike,
  rowLike: (text, offset, cells) =>
    text.slice(lineAt(text, offset).start, offset).trimStart().startsWith('|') ? row(cells) : cells.join(' | '),
  nextItemLead,
  itemEnd,
  jointIn: (afterLink) => /^[*_]*(?:\s*[-–—:]\s*|\s+)?/.exec(afterLink)?.[0] ?? '',
  fieldLike,
  blankFields,
  fillableSpan,
  marksAround: (before, after) => ({
    opening: /\*\*|__|`/.exec(before)?.[0] ?? '',
    closing: CLOSING.exec(after)?.[0] ?? '',
  }),
  withoutOpeningMarks: (lead) => lead.replace(/[*_]+$|["']$/, ''),
  moveTick,
};
