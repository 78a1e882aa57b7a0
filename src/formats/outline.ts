import type { Span } from '../base/spans.js';
import type { FrontMatter } from './front-matter/read.js';
import type { Inline } from './inline.js';
import type { Source } from './source.js';

/**
 * What a part of a record is for. The `head` speaks of the record as a whole: its preamble, status and links.
 * `options` holds what was weighed, imagined or shown as an example, and so states no decision.
 */
export type Zone = 'head' | 'decision' | 'body' | 'options';

/** A leaf block. The span of a heading is its text, without the `#` marks or the underline. */
export interface Block extends Span {
  kind: 'heading' | 'paragraph' | 'html' | 'code';
  /** A heading's level, else 0. */
  level: number;
  /** How many block quotes and list items it sits in. */
  quotes: number;
  items: number;
  /** Where a paragraph can follow, if not right after it: the end of its underline, or of what it is nested in. */
  outerEnd?: number;
  /** It stands in a box with a title of its own, which may be about anything. */
  isBoxed?: boolean;
  /** Of a code block: the parts that a site shows as text, since they are indented under a box or a component. */
  asText?: Span[];
  /** No page shows it, as with an attribute that is set again further down. */
  isUnshown?: boolean;
}

export interface Definition extends Span {
  label: string;
  url: string;
}

export interface Structure {
  blocks: Block[];
  definitions: Definition[];
}

export interface Field {
  /** Lower-case words. Absent for the text in front of the first label. */
  label?: string;
  /** The label and the value together. */
  whole: Inline;
  value: Inline;
}

export interface Section {
  /** Empty for the preamble. */
  name: string;
  level: number;
  zone: Zone;
  parent?: Section;
  heading?: Inline;
  /** From the end of the heading to the next heading of the same or a higher level. */
  content: Span;
  hasContent: boolean;
}

/** A stretch of text that is read as one: a heading, a paragraph, a table cell or a field. */
export interface Passage extends Field {
  kind: 'front-matter' | 'title' | 'heading' | 'paragraph' | 'cell';
  section: Section;
  /** A heading's level, else 0. */
  level: number;
  quoted: boolean;
  listDepth: number;
  /** The passage above it in the same section. */
  previous?: Passage;
  next?: Passage;
  /** What introduces it: the item that it is nested in, the paragraph above its list, or its row's first cell. */
  lead?: Passage;
  /** The cells of its table row. */
  row?: Inline[];
  /** The first row of its table. */
  header?: Inline[];
  /** The header of its table's first column. */
  rowKind?: string;
  /** The markup itself makes it a field, which a reader of the page sees or does not. */
  markedAs?: 'shown' | 'hidden';
  isBoxed?: true;
  /** In front matter: where its key stands, the table that holds it, and its value where escapes make that differ from the text. */
  keyStart?: number;
  group?: string;
  decoded?: string;
}

/** What a parser makes of a file. */
export interface Outline extends Structure {
  source: Source;
  frontMatter: FrontMatter;
  sections: Section[];
  passages: Passage[];
  /** The passages that have a name: those with a label, and each paragraph that opens a section. */
  named: Passage[];
  /** Every stretch of the body that is not code, also one that shows no words. */
  inlines: Inline[];
  /** The name by which other pages of its site refer to it. */
  label?: string;
  /** It links by pages' names or labels, which only a site generator understands. */
  namesPages?: boolean;
}

export interface TableWords {
  /** The labels that make a row or a column a field. */
  inTable: RegExp;
  inHtmlTable: RegExp;
  /** A column of people or things: the row describes one of them, and not the record. */
  subjectColumn: RegExp;
  /** Headers of a column that is no field and no value, of one that names records, and of one that relates them. */
  detailColumn: RegExp;
  recordColumn: RegExp;
  relationColumn: RegExp;
  /** Whether these lower-case words give a status, and are no label such as "Approved by". */
  isStatus(words: string): boolean;
}

/** What a parser must be told of the languages, to cut a file into sections and fields. */
export interface Terms {
  sectionName(heading: string): string;
  /** A field's label in lower-case words, under its English name. */
  labelOf(written: string): string;
  isClassicSection(name: string): boolean;
  zoneOf(name: string, parent: Zone | undefined): Zone;
  /** The names of headings that say what replaced the record. */
  notice: RegExp;
  /** Whether a first heading of the first level is a section's. */
  isUntitled(heading: string): boolean;
  /** Whether a label is a word such as "PEP", under which a proposal gives its number. */
  isProposalLabel(label: string): boolean;
  splitFields(inline: Inline, inPreamble: boolean): Field[];
  table: TableWords;
}
