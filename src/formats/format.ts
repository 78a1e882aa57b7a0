import type { Span, Splice } from '../base/spans.js';
import type { Inline } from './inline.js';
import type { Outline, ParserTerms, Passage, Section } from './outline.js';

export interface IndexMarker extends Span {
  side: 'start' | 'end';
  /** True if the marker is in the middle of running text or in a quotation, where a table cannot follow it. */
  isMisplaced: boolean;
}

/** An image that shows a word, such as a status badge from shields.io. */
export interface Badge {
  image: Span;
  /** The offset after the image, or after the link if the image is a link's text. */
  end: number;
  word: Span;
  /** True if the word is part of the image's URL, so that a badge service draws the image from it. */
  isDrawnFromAddress: boolean;
  /** True if the URL marks the word as a status, as in `/badge/status-accepted`. */
  saysStatus: boolean;
}

/**
 * Markup that a site generator renders. `frame` is a callout's marker, `computed` is a value filled in at build time,
 * and `shown` is an HTML element or an image.
 */
export interface Embed extends Span {
  kind: 'frame' | 'computed' | 'shown';
}

/** A link found by a quick scan of the text, without parsing it. */
export interface WrittenLink extends Span {
  label: Span;
  url: string;
}

/**
 * A request to move the tick in a list of check boxes. `offset` is the word of the ticked box. The box in `list` whose
 * word passes `isChosen` gets the tick, and `tail` is added after that word.
 */
export type TickMove = { list: Span; offset: number; isChosen(word: string): boolean; tail: string };

/** Returns the value to write for a field, or undefined to leave the field out. */
export type ValueFor = (field: Passage) => string | undefined;

/** The functions that read, render and write one markup language. */
export interface Format {
  parse(text: string, terms: ParserTerms): Outline;
  /**
   * Describes the limit that this text exceeds ("300000 paragraphs"), or returns undefined. File size alone does not
   * bound the time and memory that parsing takes.
   */
  exceededLimit(text: string): string | undefined;
  /** Regular expression sources for the start and the end of a comment. */
  comment: { opening: string; closing: string };
  /** Removes comments and link destinations from the text. */
  wordsOnly(text: string): string;
  /** Finds a badge that the text starts with or consists of. */
  badgeIn(inline: Inline): Badge | undefined;
  embedsIn(inline: Inline): Embed[];
  /**
   * Finds the comments that enclose the block which `index --write` maintains. Comments in code samples are ignored.
   */
  indexMarkers(document: Outline): IndexMarker[];
  /** Lists the anchors (URL fragments) of the document. Undefined if it includes other files, which may add more. */
  anchorsIn(document: Outline): string[] | undefined;
  imagesIn(document: Outline): (Span & { url: string })[];
  /** Finds reference-style links whose label has no definition. */
  undefinedLinksIn(document: Outline): (Span & { label: string })[];
  linksIn(text: string): WrittenLink[];
  replaceLinks(text: string, standIn: string): string;
  /** Removes what a rendered page would not show: comments, text under false conditions, and hidden elements. */
  withoutHidden(text: string, path: string, tools: SiteTools): string;
  /** Renders the document, without its front matter, as unsanitised HTML. Only AsciiDoc returns a promise. */
  toHtml(document: Outline, path: string, tools: SiteTools): string | Promise<string>;
  write: Writer;
}

/**
 * The functions that write one markup language. String arguments are already markup, except those named `plain`. A
 * `text` argument is the whole file's text, which any offsets refer to.
 */
export interface Writer {
  /** Escapes plain text so that it is not read as markup in a link, a table or a heading. */
  text(plain: string): string;
  /** Writes plain text as inline code, so that its words are never read as a claim. */
  code(plain: string): string;
  /**
   * Writes a title. It stays unescaped if it is safe and `readsBack` is true, meaning that parsing gives the same
   * title.
   */
  title(plain: string, readsBack: boolean): string;
  /** Writes a heading. Pass the target file as `text` to follow that file's own style for this level. */
  heading(level: number, content: string, text?: string): string;
  /** Returns the path to write in the file `from` for a link to the file `to`. */
  pathTo(from: string, to: string): string;
  url(path: string): string;
  /** Writes a link. If the markup has several link syntaxes, uses the same one as the existing link `model`. */
  link(label: string, url: string, model?: string): string;
  table(header: readonly string[], rows: readonly (readonly string[])[]): string[];
  indexMarker(page: string, side: IndexMarker['side']): string;
  /**
   * Return the start and the end of the heading at this offset, including lines that belong to it, such as an
   * underline.
   */
  headingStart(text: string, offset: number): number;
  headingEnd(text: string, offset: number): number;
  /** Returns the lines of a heading with the same text and level as that of `section`. */
  headingLike(text: string, section: Section): string[];
  /** Inserts a table row above or below the row `model`, in the same style. */
  addRow(text: string, model: readonly Inline[], cells: readonly string[], isAbove: boolean): Splice;
  /**
   * Given the start of a list item's line (indent and bullet), returns the start for the next item. `id` rewrites a
   * number that follows the bullet.
   */
  nextItemLead(lead: string, id?: (digits: string) => string): string;
  /** Returns the end offset of the list item at this offset, including everything nested in it. */
  itemEnd(text: string, offset: number): number;
  /** Returns the separator between a link and the rest of its list item, such as " - " or ": ". */
  separatorAfterLink(afterLink: string): string;
  /**
   * Inserts a field below the field `model`, in the same style. Undefined if that is not possible, for example when
   * several fields share a line.
   */
  addField(text: string, document: Outline, model: Passage, label: string, value: string): Splice | undefined;
  /** Returns copies of these fields' lines for a new record, with the same markup and the values from `valueFor`. */
  blankFields(document: Outline, fields: readonly Passage[], valueFor: ValueFor): string[];
  /** Returns the part of a value to replace when filling it in: the visible text and any template placeholders. */
  fillableSpan(value: Inline): Span;
  /**
   * Given the text before and after a word, returns the emphasis marks that open and close around it. `stop` is the
   * punctuation to append if the line must not end with a link.
   */
  marksAround(before: string, after: string): { opening: string; closing: string; stop?: string };
  withoutOpeningMarks(lead: string): string;
  /** Returns the edits that move a tick to another check box. Empty if there is no such list or no such box. */
  moveTick(text: string, move: TickMove): Splice[];
  /**
   * Final step of an edit: redraws whatever must fit the new text, such as underlines and table borders. Throws a
   * `UserError` if it cannot.
   */
  finishEdit(before: string, after: string): string;
}

/** The tools that the repository uses to display a file. They decide which Markdown dialect applies. */
export interface SiteTools {
  hasDocusaurus: boolean;
  /** True if the file is inside an Obsidian vault. */
  isInVault: boolean;
}
