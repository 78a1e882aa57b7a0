import { capitalize } from '../base/text.js';
import type { Document, Passage } from '../record/document.js';
import type { Datum } from '../record/front-matter/tree.js';
import { addKey, dataValueOf, textOf } from './front-matter.js';
import { inCaseOf } from './house-style.js';
import { fillableSpan } from './placeholder.js';
import { insertAt, insertLinesAfter, insertParagraphAfter, lineAt, newlineOf, type Splice, trimmed } from './splice.js';

// Setting and adding fields, in whatever form a record writes them.

/** Replaces what a reader sees of the value of a field, a cell or a front-matter key. Comments and struck text stay. */
export function replaceValue(text: string, passage: Passage, replacement: Datum): Splice {
  if (passage.kind === 'front-matter') return dataValueOf(text, passage).set(replacement);
  const span = fillableSpan(passage.value);
  const gapAt = (offset: number): string =>
    span.start === span.end && replacement && /\S/.test(text.charAt(offset)) ? ' ' : '';
  return { ...span, text: gapAt(span.start - 1) + textOf(replacement) + gapAt(span.end) };
}

/** The line of `model` with another label and value. Undefined when the model shares its line with other fields. */
function lineLike(text: string, model: Passage, label: string, value: string): string | undefined {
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
  return `${before}${inCaseOf(written, label)}${/\s$/.test(gap) ? gap : `${gap} `}${value}${tail.replace(/^ +\|/, ' |')}`;
}

/** Where a paragraph can go that belongs to the top of the record. */
export function addBelowTitle(text: string, { passages, frontMatter, blocks }: Document, paragraph: string): Splice {
  const title = passages.find(({ kind }) => kind === 'title');
  const newline = newlineOf(text);
  if (!title) {
    return frontMatter.end
      ? insertParagraphAfter(text, frontMatter.end - 2, paragraph)
      : insertAt(lineAt(text, blocks[0]?.start ?? 0).start, paragraph + newline + newline);
  }
  const { end } = lineAt(text, title.whole.start + title.whole.text.length);
  const underline = /^(?:\r\n|\n|\r)[ \t]*(?:=+|-+)[ \t]*(?=[\r\n]|$)/.exec(text.slice(end, end + 500));
  return insertParagraphAfter(text, end + (underline?.[0].length ?? 0), paragraph);
}

/** Adds a field next to `model`, written as that one is. */
export function addFieldLike(text: string, document: Document, model: Passage, label: string, value: string): Splice {
  if (model.kind === 'front-matter') return addKey(text, label, value, model);
  const block = document.blocks.findLast(({ start }) => start <= model.whole.start);
  const line = model.label === undefined || model.kind === 'heading' ? undefined : lineLike(text, model, label, value);
  if (line === undefined)
    return insertParagraphAfter(text, block?.end ?? model.whole.start, `${capitalize(label)}: ${value}`);
  const { end } = trimmed(model.value);
  const standsAlone =
    model.kind === 'paragraph' &&
    !model.listDepth &&
    block?.start === trimmed(model.whole).start &&
    block.end <= lineAt(text, end).end;
  const isHeaderRow = model.kind === 'cell' && block?.start === lineAt(text, end).start;
  if (standsAlone && !model.quoted) return insertParagraphAfter(text, end, line);
  return insertLinesAfter(text, isHeaderRow ? lineAt(text, end).end + newlineOf(text).length : end, [line]);
}
