import type { Span, Splice } from '../base/spans.js';
import type { Inline } from './inline.js';
import type { Outline, Passage, Section, Terms } from './outline.js';

export interface Marker extends Span {
  side: 'start' | 'end';
  /** In the middle of running text, or in a quotation, where no table can follow it. */
  isAstray: boolean;
}

/** An image with a word in it. */
export interface Badge {
  image: Span;
  /** Where it ends, with the link that it may be the text of. */
  end: number;
  word: Span;
  /** A service draws it from its address, which holds the word. */
  isDrawnFromAddress: boolean;
  /** It calls that word a status. */
  saysStatus: boolean;
}

/** Markup that a site renders: the `frame` of a callout, a value that is `computed`, or an element or image that is `shown`. */
export interface Embed extends Span {
  kind: 'frame' | 'computed' | 'shown';
}

/** A link as a quick scan of any text finds it. */
export interface WrittenLink extends Span {
  label: Span;
  url: string;
}

/** From the word at `offset` to the box within `list` whose word is chosen, where `tail` is added. */
export type TickMove = { list: Span; offset: number; isChosen(word: string): boolean; tail: string };

/** The value that a field is to have. Undefined leaves the field out. */
export type ValueFor = (field: Passage) => string | undefined;

/** Everything that is known of one markup. */
export interface Format {
  parse(text: string, terms: Terms): Outline;
  /** The limit that this text is past, in words. Size alone does not bound the time and memory that parsing takes. */
  exceededLimit(text: string): string | undefined;
  /** Patterns for the two ends of a comment. */
  comment: { opening: string; closing: string };
  /** Without comments and the destinations of links. */
  wordsOnly(text: string): string;
  /** The image that the text opens with, or consists of. */
  badgeIn(inline: Inline): Badge | undefined;
  embedsIn(inline: Inline): Embed[];
  /** The comments around the block that `index --write` keeps. One in a code sample is no marker. */
  indexMarkers(document: Outline): Marker[];
  /** The fragments that lead into the document. Undefined where it includes other files, which may bring more. */
  anchorsIn(document: Outline): string[] | undefined;
  imagesIn(document: Outline): (Span & { url: string })[];
  /** Links by a label that nothing defines. */
  undefinedLinksIn(document: Outline): (Span & { label: string })[];
  linksIn(text: string): WrittenLink[];
  replaceLinks(text: string, standIn: string): string;
  /** The text without what a web page would hide: comments, unmet conditions and hidden elements. */
  withoutHidden(text: string, path: string, tools: Tools): string;
  /** Not sanitised, and without the front matter. Asciidoctor only answers later. */
  toHtml(document: Outline, path: string, tools: Tools): string | Promise<string>;
  write: Writer;
}

/** How to write a markup. Arguments are markup already, except that of `text`, and `text` is the file's where there are offsets. */
export interface Writer {
  /** Keeps plain text as text wherever it is put: in a link, a table or a heading. */
  text(plain: string): string;
  /** Plain text as inline code, whose words claim nothing. */
  code(plain: string): string;
  /** A title that is left as it was typed, if that `readsBack` the same and is safe. */
  title(plain: string, readsBack: boolean): string;
  /** `text` is the file that it is for, which may have its own way to mark that level. */
  heading(level: number, content: string, text?: string): string;
  /** The path by which the file `from` names another. */
  pathTo(from: string, to: string): string;
  url(path: string): string;
  /** `model` is a link as written, whose kind it takes where the markup has several. */
  link(label: string, url: string, model?: string): string;
  table(header: readonly string[], rows: readonly (readonly string[])[]): string[];
  indexMarker(page: string, side: Marker['side']): string;
  /** Where the heading that holds this offset begins and ends, with the lines that belong to it. */
  headingStart(text: string, offset: number): number;
  headingEnd(text: string, offset: number): number;
  headingLike(text: string, section: Section): string[];
  /** A row like `model`, above or below it. */
  addRow(text: string, model: readonly Inline[], cells: readonly string[], isAbove: boolean): Splice;
  /** The start of a list item's line, for the item after it. `id` rewrites a number that stands after its bullet. */
  nextItemLead(lead: string, id?: (digits: string) => string): string;
  /** Where the list item that holds this offset ends, with all that is nested in it. */
  itemEnd(text: string, offset: number): number;
  /** What joins a link to the rest of its list item. */
  jointIn(afterLink: string): string;
  /** A field below `model`, written as that is. Undefined where that cannot be done, as on a line of several fields. */
  addField(text: string, document: Outline, model: Passage, label: string, value: string): Splice | undefined;
  /** The lines of these fields with the marks around them, and other values. */
  blankFields(document: Outline, fields: readonly Passage[], valueFor: ValueFor): string[];
  /** The part of a value that filling it in replaces: what a reader sees, and a template's prompts. */
  fillableSpan(value: Inline): Span;
  /** The emphasis that is open in front of a word, the marks that close behind it, and a `stop` if its line may not end in a link. */
  marksAround(before: string, after: string): { opening: string; closing: string; stop?: string };
  withoutOpeningMarks(lead: string): string;
  /** Nothing where there is no such list, or no such box. */
  moveTick(text: string, move: TickMove): Splice[];
  /** The edited text, with whatever has to fit the new words drawn again. It may refuse. */
  settle(before: string, after: string): string;
}

/** What the repository shows of the programs that read a file, which give it a dialect. */
export interface Tools {
  hasDocusaurus: boolean;
  /** An Obsidian vault holds the file. */
  isInVault: boolean;
}
