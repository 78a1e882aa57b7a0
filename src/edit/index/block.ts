import { UserError } from '../../base/errors.js';
import { shorten, squeeze } from '../../base/prose.js';
import { applySplices, newlineOf, type Span } from '../../base/spans.js';
import { formatOf } from '../../formats/registry.js';
import { parseDocument } from '../../record/document.js';
import { spanBetweenMarkers } from '../../record/index-page.js';
import { conflictMarker } from '../../record/unreadable.js';
import { addedText, type IndexWordSources } from './added-text.js';

// Handles the block between the index markers of a page. `index --write` replaces the whole block.

/** Returns the span between the page's index markers, or undefined if it has none. Throws if they do not pair up. */
export function markedBlockOf(text: string, page: string): Span | undefined {
  const format = formatOf(page);
  const document = parseDocument(text, format);
  const markers = format.indexMarkers(document);
  const block = spanBetweenMarkers(markers);
  if (block || !markers.length) return block;
  const places = markers.slice(0, 10).map(({ side, start }) => `${side} on line ${document.source.locate(start).line}`);
  throw new UserError(
    `its index does not have exactly one start marker and one end marker (${places.join(', ')})`,
    `keep one ${format.write.indexMarker(page, 'start')} above the index and one ${format.write.indexMarker(page, 'end')} below it, each on a line of its own`,
  );
}

/** Removes the marker lines of each merge conflict, and keeps the text of both sides. */
function withoutConflictMarkers(text: string): string {
  let size = 0;
  return text.replace(/^(([<>|=])\2{6,})(?: .*)?\r?\n/gm, (line, marks, mark) => {
    if (mark === '<') size = marks.length;
    if (marks.length !== size) return line;
    if (mark === '>') size = 0;
    return '';
  });
}

/**
 * Removes the markers of merge conflicts inside the index block, which is about to be regenerated. Throws if a conflict
 * reaches outside the block, because a person must resolve that.
 */
function withoutOwnConflicts(text: string, page: string): string {
  if (!conflictMarker(parseDocument(text, formatOf(page)))) return text;
  const merged = withoutConflictMarkers(text);
  const block = spanBetweenMarkers(formatOf(page).indexMarkers(parseDocument(merged, formatOf(page))));
  if (block && text.startsWith(merged.slice(0, block.start)) && text.endsWith(merged.slice(block.end))) return merged;
  throw new UserError('it has a merge conflict outside the generated index', 'resolve the conflict');
}

/**
 * Writes the index between the markers, or appends a new block to the page. Throws if that would delete text that a
 * person added. `linesWith` receives the edited title cells to keep, by record path.
 */
export function withIndexBlock(
  original: string,
  page: string,
  origins: IndexWordSources,
  linesWith: (keptTitles: ReadonlyMap<string, string>) => string[],
): string {
  const text = withoutOwnConflicts(original, page);
  const [format, newline] = [formatOf(page), newlineOf(text)];
  const contentWith = (titles: ReadonlyMap<string, string>): string =>
    ['', '', ...linesWith(titles), '', ''].join(newline);
  const content = contentWith(new Map());
  const block = markedBlockOf(text, page);
  if (block) {
    if (text.slice(block.start, block.end) === content) return text;
    const { lost, titles } = addedText(page, text, block, origins);
    if (lost === undefined)
      return applySplices(text, [{ ...block, text: titles.size ? contentWith(titles) : content }]);
    throw new UserError(
      `"${shorten(squeeze(lost), 80)}" is between its index markers, and would be lost`,
      'delete it, or move it out of the block; or delete the two markers, and edits will keep the rows as you wrote them',
    );
  }
  const gap = !text || text.endsWith(newline + newline) ? '' : text.endsWith(newline) ? newline : newline + newline;
  const extended =
    text + gap + format.write.indexMarker(page, 'start') + content + format.write.indexMarker(page, 'end') + newline;
  if (spanBetweenMarkers(format.indexMarkers(parseDocument(extended, format)))) return extended;
  throw new UserError(
    'it ends inside a code block, so an index added there would be shown as code',
    'close that block',
  );
}
