import { applySplices, containing, type Span, spanOfMatch } from '../base/spans.js';
import { DocumentBuilder } from './document-builder.js';
import type { Embed, Format, IndexMarker } from './format.js';
import type { FrontMatter } from './front-matter/read.js';
import { type Inline, sliceInline } from './inline.js';
import { blank, type InlineMark, markedInline } from './marks.js';
import type { LeafBlock, LinkDefinition, Outline, ParserTerms } from './outline.js';
import type { NormalizedSource } from './source.js';

// Shared by reStructuredText and AsciiDoc, which both have syntax for fields and tables. Builds an outline from the
// blocks that their scanners found.

/** A table cell. In a table drawn with ASCII borders, a cell has one span for each of its lines. */
export type Cell = Span[];

/**
 * A block with extra information from its markup. With none of these properties, it is an ordinary block of its `kind`.
 */
export interface Piece extends LeafBlock {
  /** Set if the block is a field. `isHidden` is true if the page does not show it, as with an AsciiDoc attribute. */
  field?: { label: string; valueStart: number; isHidden?: boolean };
  rows?: Cell[][];
  /** For a paragraph with hard line breaks: the spans between the breaks. */
  parts?: Span[];
  /** If set, these marks are used instead of parsing the block's text for inline markup. */
  marks?: InlineMark[];
}

interface OutlineInput {
  source: NormalizedSource;
  frontMatter: FrontMatter;
  pieces: Piece[];
  definitions: LinkDefinition[];
  marksOf(text: string): InlineMark[];
}

/**
 * In a row with more cells than this, only each cell's first line is read. The span of a multi-line cell covers the
 * text of all the other cells, so the cost is quadratic.
 */
const MAX_COLUMNS = 30;

/** Builds the outline of a file from the pieces that its scanner found. */
export function buildOutline({ pieces, marksOf, ...parts }: OutlineInput, terms: ParserTerms): Outline {
  const { text } = parts.source;
  const inlines: Inline[] = [];
  const builder = new DocumentBuilder({ ...parts, blocks: pieces, inlines }, terms);
  const read = (start: number, written: string, marks = marksOf(written)): Inline => {
    inlines.push(markedInline(start, written, marks));
    return inlines.at(-1) as Inline;
  };
  const readSpan = ({ start, end }: Span, marks?: InlineMark[]): Inline => read(start, text.slice(start, end), marks);
  const readCell = (cell: Cell, row: readonly Cell[]): Inline => {
    const [first = { start: 0, end: 0 }, ...rest] = row.length > MAX_COLUMNS ? cell.slice(0, 1) : cell;
    const gaps = rest.map(({ start }, order) => {
      const from = (cell[order] as Span).end;
      return { start: from - first.start, end: start - first.start, text: blank(text.slice(from, start)) };
    });
    return read(first.start, applySplices(text.slice(first.start, (rest.at(-1) ?? first).end), gaps));
  };

  builder.addFrontMatter((start, written) => markedInline(start, written, []));
  for (const piece of pieces) {
    const { kind, field, rows, start } = piece;
    if (kind === 'heading') builder.addHeading(piece, readSpan(piece));
    else builder.markContent();
    if (kind !== 'paragraph') continue;
    if (rows) {
      builder.addRows(
        piece,
        rows.map((row) => row.map((cell) => readCell(cell, row))),
      );
    } else if (field) {
      const whole = readSpan(piece);
      const value = sliceInline(whole, field.valueStart - start);
      builder.addField(piece, { label: terms.labelOf(field.label), whole, value }, field.isHidden ? 'hidden' : 'shown');
    } else for (const part of piece.parts ?? [piece]) builder.addParagraph(piece, readSpan(part, piece.marks));
  }
  return builder.document;
}

/** Makes a format's `replaceLinks`, which replaces each link with a placeholder. */
export function linkReplacer(linksIn: (text: string) => readonly Span[]): Format['replaceLinks'] {
  return (text, standIn) =>
    applySplices(
      text,
      linksIn(text).map(({ start, end }) => ({ start, end, text: standIn })),
    );
}

/**
 * Makes a format's `embedsIn`, which finds the matches of `pattern` that are masked out in the visible text. The
 * pattern's first group must match only for an image.
 */
export function embedFinder(pattern: RegExp): Format['embedsIn'] {
  return ({ start, text, visible }) =>
    [...text.slice(0, 4000).matchAll(pattern)]
      .filter(({ index }) => visible[index] === ' ')
      .map((found): Embed => ({ kind: found[1] ? 'shown' : 'computed', ...spanOfMatch(found, start) }));
}

const INDEX_MARKER = 'adr-guard:index:(start|end)';

/** Finds the index markers in a markup whose comments are lines that start with `opening`. */
export function lineMarkers({ source: { text }, blocks }: Outline, opening: string): IndexMarker[] {
  if (!text.includes('adr-guard:index')) return [];
  const code = blocks.filter(({ kind }) => kind === 'code');
  const pattern = new RegExp(String.raw`^([ \t]*)${opening}[ \t]*${INDEX_MARKER}(?=[ \t\r]*$)`, 'gm');
  return [...text.matchAll(pattern)].flatMap(({ 0: marker, 1: indent, 2: side, index }): IndexMarker | [] => {
    if (containing(code, index + marker.length - 1)) return [];
    return { side: side as IndexMarker['side'], start: index, end: index + marker.length, isMisplaced: indent !== '' };
  });
}
