import type { Span } from '../base/spans.js';
import type { FrontMatter } from './front-matter/read.js';
import type { Inline } from './inline.js';
import type { NormalizedSource } from './source.js';

/**
 * The purpose of a part of a record. `head` describes the record as a whole: its preamble, status and links. `options`
 * contains alternatives, hypothetical cases and examples, so its text states no decision.
 */
export type Zone = 'head' | 'decision' | 'body' | 'options';

/** A block that contains no other blocks. A heading's span is its text, without the `#` marks or the underline. */
export interface LeafBlock extends Span {
  kind: 'heading' | 'paragraph' | 'html' | 'code';
  /** The heading level, or 0 for any other block. */
  level: number;
  /** How many block quotes, and how many list items, enclose this block. */
  quotes: number;
  items: number;
  /**
   * The offset where a new paragraph can be inserted, if that is not `end`: after the heading's underline, or after the
   * enclosing block.
   */
  outerEnd?: number;
  /** True if the block is inside a box with its own title, such as a sidebar, which may be about another subject. */
  isBoxed?: boolean;
  /**
   * For a code block: the parts that a site shows as prose, because they are only indented under a callout or
   * component.
   */
  asText?: Span[];
  /** True if the rendered page never shows this block, such as an AsciiDoc attribute that is set again further down. */
  isUnshown?: boolean;
}

export interface LinkDefinition extends Span {
  label: string;
  url: string;
}

export interface BlockStructure {
  blocks: LeafBlock[];
  definitions: LinkDefinition[];
}

export interface Field {
  /** The field's name in lower-case words. Undefined for the text before the first label. */
  label?: string;
  /** The label and the value together. */
  whole: Inline;
  value: Inline;
}

export interface Section {
  /** The normalised heading, or '' for the preamble (the text before the first section). */
  name: string;
  level: number;
  zone: Zone;
  parent?: Section;
  heading?: Inline;
  /** From the end of the heading to the next heading of the same or a higher level. */
  content: Span;
  hasContent: boolean;
}

/** A unit of text that is analysed on its own: a heading, a paragraph, a table cell or a field. */
export interface Passage extends Field {
  kind: 'front-matter' | 'title' | 'heading' | 'paragraph' | 'cell';
  section: Section;
  /** The heading level, or 0 for any other passage. */
  level: number;
  quoted: boolean;
  listDepth: number;
  /** The preceding passage in the same section. */
  previous?: Passage;
  next?: Passage;
  /**
   * The passage that introduces this one: its parent list item, the paragraph above its list, or its row's first cell.
   */
  lead?: Passage;
  /** For a table cell: all cells of its row. */
  row?: Inline[];
  /** For a table cell: the first row of its table. */
  header?: Inline[];
  /** For a table cell: the header of the table's first column, in lower-case words. */
  rowKind?: string;
  /**
   * Set if the markup has its own syntax for this field (such as `:status: accepted`). The value says whether the
   * rendered page shows the field.
   */
  markedAs?: 'shown' | 'hidden';
  isBoxed?: true;
  /**
   * For front matter only: the offset of the key, the key of the enclosing map, and the unescaped value if it differs
   * from the written text.
   */
  keyStart?: number;
  group?: string;
  decoded?: string;
}

/** The result of parsing a file, in the same shape for every markup. */
export interface Outline extends BlockStructure {
  source: NormalizedSource;
  frontMatter: FrontMatter;
  sections: Section[];
  passages: Passage[];
  /** The passages that may be fields: those with a label, and each paragraph that is first in its section. */
  named: Passage[];
  /** All inline text of the body outside code blocks, including text with no visible words. */
  inlines: Inline[];
  /** The label by which other pages of a Sphinx or AsciiDoc site can link to this file. */
  label?: string;
  /**
   * True if the file links to pages by name or label (as with Sphinx's `:doc:`), which only a site generator resolves.
   */
  namesPages?: boolean;
}

export interface TableWords {
  /** The labels that turn a table's row or column into a field, in a markup table and in an HTML table. */
  inTable: RegExp;
  inHtmlTable: RegExp;
  /** Headers of a column that lists people or things. Each row then describes one of them, and not the record. */
  subjectColumn: RegExp;
  /**
   * Column headers: for extra detail such as "Scope", for a column that names records, and for a relation such as
   * "Superseded by".
   */
  detailColumn: RegExp;
  recordColumn: RegExp;
  relationColumn: RegExp;
  /** True if these lower-case words are a status, such as "approved", and not a label, such as "approved by". */
  isStatus(words: string): boolean;
}

/** The language knowledge that a parser needs to split a file into sections and fields. */
export interface ParserTerms {
  sectionName(heading: string): string;
  /** Normalises a field's label to lower-case words, and translates it to English. */
  labelOf(written: string): string;
  isClassicSection(name: string): boolean;
  zoneOf(name: string, parent: Zone | undefined): Zone;
  /** Matches the names of headings that say what replaced the record, such as "Superseded by ADR-7". */
  notice: RegExp;
  /** True if this first level-1 heading is a section name, such as "Context", so that the file has no title. */
  isUntitled(heading: string): boolean;
  /** True if the label is a word such as "PEP", whose value is a proposal's number. */
  isProposalLabel(label: string): boolean;
  splitFields(inline: Inline, inPreamble: boolean): Field[];
  table: TableWords;
}
