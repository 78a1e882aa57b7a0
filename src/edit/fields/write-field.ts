import { capitalize } from '../../base/prose.js';
import { insertAt, lineAt, newlineOf, paragraphAfter, type Splice } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { type Datum, textOf } from '../../formats/front-matter/tree.js';
import { addKey, dataValueOf } from '../../formats/front-matter/write.js';
import { blockAt } from '../../formats/write-lines.js';

// Setting and adding fields, in whatever form a record writes them.

/** Replaces what a reader sees of the value of a field, a cell or a front-matter key. Comments and struck text stay. */
export function replaceValue(text: string, { write }: Format, passage: Passage, replacement: Datum): Splice {
  if (passage.kind === 'front-matter') return dataValueOf(text, passage).set(replacement);
  const span = write.fillableSpan(passage.value);
  const gapAt = (offset: number): string =>
    span.start === span.end && replacement && /[^\s：]/.test(text.charAt(offset)) ? ' ' : '';
  return { ...span, text: gapAt(span.start - 1) + textOf(replacement) + gapAt(span.end) };
}

/** Where a paragraph can go that belongs to the top of the record. */
export function addBelowTitle(text: string, document: Document, paragraph: string): Splice {
  const { format, passages, frontMatter, blocks } = document;
  const title = passages.find(({ kind }) => kind === 'title');
  const newline = newlineOf(text);
  if (!title) {
    return frontMatter.end
      ? paragraphAfter(text, frontMatter.end - 2, paragraph)
      : insertAt(lineAt(text, blocks[0]?.start ?? 0).start, paragraph + newline + newline);
  }
  const end = format.write.headingEnd(text, title.whole.start + title.whole.text.length);
  return paragraphAfter(text, end, paragraph);
}

/** Adds a field next to `model`, written as that one is. */
export function addFieldLike(text: string, document: Document, model: Passage, label: string, value: string): Splice {
  if (model.kind === 'front-matter') return addKey(text, label, value, model);
  const paragraph = `${capitalize(label)}: ${value}`;
  if (model.markedAs === 'hidden') return addBelowTitle(text, document, paragraph);
  const isField = model.label !== undefined && model.kind !== 'heading';
  const splice = isField ? document.format.write.addField(text, document, model, label, value) : undefined;
  const block = blockAt(document, model.whole.start);
  return splice ?? paragraphAfter(text, block?.outerEnd ?? block?.end ?? model.whole.start, paragraph);
}
