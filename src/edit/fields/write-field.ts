import { capitalize } from '../../base/prose.js';
import { insertAt, lineAt, newlineOf, paragraphAfter, type Splice, trimmed } from '../../base/spans.js';
import type { Document, Passage } from '../../formats/document.js';
import type { Format } from '../../formats/format.js';
import { type Datum, textOf } from '../../formats/front-matter/tree.js';
import { addKey, dataValueOf } from '../../formats/front-matter/write.js';
import { blockAt } from '../../formats/write-lines.js';
import type { StatusPlace } from '../../record/status/places.js';

// Sets and adds the fields of a record, in whichever form the record uses.

/** Replaces the visible value of a field, a cell or a front-matter key. Comments and struck-through text are kept. */
export function replaceValue(text: string, { write }: Format, passage: Passage, replacement: Datum): Splice {
  if (passage.kind === 'front-matter') return dataValueOf(text, passage).set(replacement);
  const span = write.fillableSpan(passage.value);
  const gapAt = (offset: number): string =>
    span.start === span.end && replacement && /[^\s：]/.test(text.charAt(offset)) ? ' ' : '';
  return { ...span, text: gapAt(span.start - 1) + textOf(replacement) + gapAt(span.end) };
}

/** Inserts a paragraph below the title. With no title, it goes below the front matter or at the top of the file. */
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

/** Adds a field next to the existing field `model`, in the same form. */
export function addFieldLike(text: string, document: Document, model: Passage, label: string, datum: Datum): Splice {
  if (model.kind === 'front-matter') return addKey(text, label, datum, model);
  const value = textOf(datum);
  const paragraph = `${capitalize(label)}: ${value}`;
  if (model.markedAs === 'hidden') return addBelowTitle(text, document, paragraph);
  const isField = model.label !== undefined && model.kind !== 'heading';
  const splice = isField ? document.format.write.addField(text, document, model, label, value) : undefined;
  const block = blockAt(document, model.whole.start);
  return splice ?? paragraphAfter(text, block?.outerEnd ?? block?.end ?? model.whole.start, paragraph);
}

/** Adds a paragraph below the status passage `above`, or below the list, table or callout that contains it. */
export function addToStatus(
  text: string,
  document: Document,
  place: StatusPlace,
  above: Passage,
  paragraph: string,
): Splice {
  const { format, blocks } = document;
  const last = (above.listDepth && place.passages.findLast(({ listDepth }) => listDepth)) || above;
  const block = blockAt(document, last.whole.start);
  const endsInList = last.listDepth > 0 || last.kind === 'cell';
  // The indented body of a callout is not parsed as a passage, so use the section's last block to find its end.
  const isFramed = format.embedsIn(last.whole).some(({ kind }) => kind === 'frame');
  const lastBlock = isFramed ? blocks.findLast(({ end }) => end <= (place.section?.content.end ?? 0)) : undefined;
  const end = lastBlock?.end ?? block?.outerEnd ?? (endsInList ? (block?.end ?? 0) : trimmed(last.whole).end);
  return paragraphAfter(text, end, paragraph);
}
