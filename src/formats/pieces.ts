import { applySplices, containing, type Span, spanOfMatch } from '../base/spans.js';
import { DocumentBuilder } from './document-builder.js';
import type { Embed, Format, Marker } from './format.js';
import type { FrontMatter } from './front-matter/read.js';
import { type Inline, sliceInline } from './inline.js';
import { blank, type Mark, markedInline } from './marks.js';
import type { Block, Definition, Outline, Terms } from './outline.js';
import type { Source } from './source.js';

// What reStructuredText and AsciiDoc share once their blocks are found: both have markup for fields and tables.

/** A cell of a drawn table has a part in each of its lines. */
export type Cell = Span[];

/** A block with what its markup says of it. With none of these, it is what its `kind` says. */
export interface Piece extends Block {
  /** An attribute `isHidden`, since no reader sees it. */
  field?: { label: string; valueStart: number; isHidden?: boolean };
  rows?: Cell[][];
  /** The stretches of a paragraph that has line breaks. */
  parts?: Span[];
  /** In place of those that its text would give. */
  marks?: Mark[];
}

interface Parts {
  source: Source;
  frontMatter: FrontMatter;
  pieces: Piece[];
  definitions: Definition[];
  marksOf(text: string): Mark[];
}

/** Past this many, only the first line of a cell is read. Each cell spans the lines of all the others. */
const MOST_COLUMNS = 30;

export function assemble({ pieces, marksOf, ...parts }: Parts, terms: Terms): Outline {
  const { text } = parts.source;
  const inlines: Inline[] = [];
  const builder = new DocumentBuilder({ ...parts, blocks: pieces, inlines }, terms);
  const read = (start: number, written: string, marks = marksOf(written)): Inline => {
    inlines.push(markedInline(start, written, marks));
    return inlines.at(-1) as Inline;
  };
  const readSpan = ({ start, end }: Span, marks?: Mark[]): Inline => read(start, text.slice(start, end), marks);
  const readCell = (cell: Cell, row: readonly Cell[]): Inline => {
    const [first = { start: 0, end: 0 }, ...rest] = row.length > MOST_COLUMNS ? cell.slice(0, 1) : cell;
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

/** Gives a function that puts a stand-in in the place of each link. */
export function linkReplacer(linksIn: (text: string) => readonly Span[]): Format['replaceLinks'] {
  return (text, standIn) =>
    applySplices(
      text,
      linksIn(text).map(({ start, end }) => ({ start, end, text: standIn })),
    );
}

/** Gives a function that finds this markup where it shows no words. Only an image has the pattern's first group. */
export function embedFinder(pattern: RegExp): Format['embedsIn'] {
  return ({ start, text, visible }) =>
    [...text.slice(0, 4000).matchAll(pattern)]
      .filter(({ index }) => visible[index] === ' ')
      .map((found): Embed => ({ kind: found[1] ? 'shown' : 'computed', ...spanOfMatch(found, start) }));
}

/** The index markers, where a comment is a line that begins with `opening`. */
export function lineMarkers({ source: { text }, blocks }: Outline, opening: string): Marker[] {
  if (!text.includes('adr-guard:index')) return [];
  const code = blocks.filter(({ kind }) => kind === 'code');
  const pattern = new RegExp(String.raw`^([ \t]*)${opening}[ \t]*adr-guard:index:(start|end)(?=[ \t\r]*$)`, 'gm');
  return [...text.matchAll(pattern)].flatMap(({ 0: marker, 1: indent, 2: side, index }): Marker | [] => {
    if (containing(code, index + marker.length - 1)) return [];
    return { side: side as Marker['side'], start: index, end: index + marker.length, isAstray: indent !== '' };
  });
}
