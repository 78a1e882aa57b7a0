import { relativePath } from '../base/paths.js';
import { matchAt } from '../base/patterns.js';
import { inCaseOf } from '../base/prose.js';
import {
  insertAt,
  lineAt,
  linesAfter,
  newlineOf,
  paragraphAfter,
  type Span,
  type Splice,
  trimmed,
} from '../base/spans.js';
import type { TickMove, ValueFor, Writer } from './format.js';
import type { Inline } from './inline.js';
import type { LeafBlock, Outline, Passage } from './outline.js';

// Writing helpers that all markups share: one-line fields, list items, check boxes and link paths.

export function blockAt({ blocks }: Outline, offset: number): LeafBlock | undefined {
  return blocks.findLast(({ start }) => start <= offset);
}

/** Copies the line of the field `model` with a new label and value. Undefined if the line also has other fields. */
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
  // In `**Status: accepted.** We…` the bold ends inside the value, so a copy of the line would leave it unclosed.
  if (before.endsWith('**') && !(after + tail).includes('**')) return undefined;
  const gap =
    model.kind === 'cell'
      ? after.replace(/ +\|/, (pad) => `${' '.repeat(Math.max(1, pad.length - 1 + written.length - label.length))}|`)
      : after;
  return `${before}${inCaseOf(written, label)}${/[\s：]$/.test(gap) ? gap : `${gap} `}${value}${tail.replace(/^ +\|/, ' |')}`;
}

const isBold = ({ whole }: Passage): boolean => /^\s*(?:\*\*|__)/.test(whole.text);

/** Inserts a field's line below the field `model`. If `model` is a paragraph of its own, so is the new line. */
export function lineBelow(text: string, document: Outline, model: Passage, line: string): Splice {
  const block = blockAt(document, model.whole.start);
  // After a bold label, a wrapped line such as "see also: x" may be part of the same field, so insert below it.
  let last = model;
  while (
    isBold(model) &&
    last.next &&
    !isBold(last.next) &&
    last.next.whole.start < (block?.end ?? 0) &&
    model.kind === 'paragraph'
  )
    last = last.next;
  const { end } = trimmed(last.value);
  const standsAlone =
    model.kind === 'paragraph' &&
    !model.listDepth &&
    !model.markedAs &&
    block?.start === trimmed(model.whole).start &&
    block.end <= lineAt(text, end).end;
  return standsAlone && !model.quoted ? paragraphAfter(text, end, line) : linesAfter(text, end, [line]);
}

/** Inserts a row for a new field below `model`. Undefined unless `model` is the value in a two-column table. */
export function rowBelow(
  write: Writer,
  text: string,
  model: Passage,
  label: string,
  value: string,
): Splice | undefined {
  const [name, cell, third] = model.row ?? [];
  if (!name || cell !== model.value || third || model.lead) return undefined;
  const renamed = name.text.trim().replace(/\p{L}[\p{L} ]*/u, (written) => inCaseOf(written, label));
  return write.addRow(text, [name, cell], [renamed, value], false);
}

/** Returns an edit that inserts lines above the line that contains this offset. */
export function linesBefore(text: string, offset: number, lines: readonly string[]): Splice {
  return insertAt(lineAt(text, offset).start, lines.map((line) => line + newlineOf(text)).join(''));
}

export function spanOfRow(row: readonly Inline[]): Span {
  const spans = row.map(trimmed);
  return { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}

/**
 * Matches the opening marks of `**Status: Accepted**`. They are dropped, since they cannot close around an empty value.
 */
const OPENS_AROUND_VALUE = /(?<!\S)(?:[*_]{1,3}|\[)(?=\p{L}[^*_]*:$)/u;

/** Returns the text from `start` up to the field's value: the label with its markup. */
export function labelPart(text: string, start: number, { value }: Passage): string {
  return text.slice(start, trimmed(value).start).trimEnd().replace(OPENS_AROUND_VALUE, '');
}

/**
 * Returns the lines of these fields with new values, and blank lines between separate blocks. `lineOf` formats one line
 * from its `lead` (the label and any markup before it) and the new value.
 */
export function fieldLinesWithValues(
  document: Outline,
  fields: readonly Passage[],
  valueFor: ValueFor,
  lineOf: (field: Passage, lead: string, value: string) => string,
): string[] {
  const { text } = document.source;
  const kept = fields.flatMap((field) => {
    const value = valueFor(field);
    return value === undefined ? [] : { field, value };
  });
  return kept.flatMap(({ field, value }, order, all) => {
    const above = all[order - 1]?.field;
    const isSameKind = above?.markedAs === field.markedAs && above?.listDepth === field.listDepth;
    const isSameBlock = above && blockAt(document, above.whole.start) === blockAt(document, field.whole.start);
    const isTight = above
      ? isSameKind && (isSameBlock || field.listDepth || field.markedAs)
      : field.markedAs === 'hidden';
    const { start } = lineAt(text, field.whole.start);
    const lead = labelPart(
      text,
      /\p{L}/u.test(text.slice(start, field.whole.start)) ? field.whole.start : start,
      field,
    );
    return [...(isTight ? [] : ['']), lineOf(field, lead, value)];
  });
}

function encodeLinkPath(path: string): string {
  const encoded = (char: string): string => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return path.replace(/[ -#%&'():<>?[-^`{-}]|[^ -\uffff]/g, encoded);
}

function nextItemLead(lead: string, id: (digits: string) => string = (digits) => digits): string {
  return lead
    .replace(/^(\s*)(?!1\b)(\d{1,3})(?=[.)] )/, (_, indent, number) => `${indent}${Number(number) + 1}`)
    .replace(/(?<=[-*+.] .*)\d+/, id)
    .replace(/(?<=[-*+.] )\[x\](?= )/i, '[ ]');
}

/** Returns the end of the line at this offset, or of the last of the more deeply indented lines that follow it. */
export function indentedEnd(text: string, offset: number): number {
  const { start, end } = lineAt(text, offset);
  const indent = text.slice(start, end).search(/\S/);
  const nestedLines = new RegExp(String.raw`(?:\s*[\r\n][ \t]{${indent + 1},}\S.*)*`, 'y');
  return end + (matchAt(nestedLines, text, end)?.[0].length ?? 0);
}

const CHECK_BOX = /\[[ x]\][\s*_]*(\p{L}+)(?: by\b.*)?/giu;

function moveTick(text: string, { list, offset, isChosen, tail }: TickMove): Splice[] {
  const boxes = /\[x\]\W*$/i.test(text.slice(Math.max(0, offset - 8), offset))
    ? [...text.slice(list.start, list.end).matchAll(CHECK_BOX)]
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

/** Matches the marks that close after a word: emphasis, code, an HTML end tag, or a template's braces. */
const CLOSING = /^(?:[*_`"\]#]|<\/(?!t[dh]>)\w+>|\s?\})*/;

/**
 * Matches a template placeholder such as `<short title>`. Unlike an HTML tag, it has no `=`, and is not `br`, `hr`,
 * `p`, `li` or a table's row or cell.
 */
const ANGLED_PLACEHOLDER = /<(?!(?:br|hr|t[dhr]|p|li)\b)([a-z][\w-]*)(?:\s[^<>=]{0,200})?>/gi;

function fillableSpan({ start, text, visible }: Inline): Span {
  let shown = visible;
  for (const { 0: prompt, 1: name, index } of text.slice(0, 1000).matchAll(ANGLED_PLACEHOLDER))
    if (!text.includes(`</${name}`)) shown = shown.slice(0, index) + prompt + shown.slice(index + prompt.length);
  // A value in an HTML table ends with its cell.
  const cellEnd = text.indexOf('</td>', Math.max(0, shown.search(/\S/)));
  return trimmed({ start, text: cellEnd > 0 ? shown.slice(0, cellEnd) : shown });
}

export const COMMON_WRITING = {
  pathTo: relativePath,
  url: encodeLinkPath,
  nextItemLead,
  itemEnd: indentedEnd,
  separatorAfterLink: (afterLink: string): string => /^[*_]*(?:\s*[-–—:]\s*|\s+)?/.exec(afterLink)?.[0] ?? '',
  fillableSpan,
  marksAround: (before: string, after: string): { opening: string; closing: string } => ({
    opening: /\*\*|__|``?/.exec(before)?.[0] ?? '',
    closing: CLOSING.exec(after)?.[0] ?? '',
  }),
  withoutOpeningMarks: (lead: string): string => lead.replace(/[*_]+$|["']$/, ''),
  moveTick,
} satisfies Partial<Writer>;
