import type { Span } from './adr.js';
import { type Field, labelName, splitFields } from './fields.js';
import { type FrontMatter, readFrontMatter } from './front-matter/read.js';
import { htmlMarks, type Inline, mergeMarks, plainText, toInline } from './markdown/inline.js';
import { plainMarks } from './markdown/plain-marks.js';
import { quickParser } from './markdown/quick-parser.js';
import type { Block, Definition, MarkdownParser } from './markdown/syntax.js';
import { isClassicSection, sectionName, type Zone, zoneOf } from './sections.js';
import { Source } from './source.js';
import { labelCells, readTable, withCellLabels } from './tables.js';

export interface Section {
  /** Empty for the preamble. */
  name: string;
  level: number;
  zone: Zone;
  parent?: Section | undefined;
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
  previous?: Passage | undefined;
  next?: Passage | undefined;
  /** What introduces it: the item that it is nested in, the paragraph above its list, or its row's first cell. */
  lead?: Passage | undefined;
  /** The cells of its table row. */
  row?: Inline[];
  /** The header of its table's first column. */
  rowKind?: string;
  /** In front matter: where its key stands, and its value where escapes make that differ from the text. */
  keyStart?: number;
  decoded?: string | undefined;
}

export interface Document {
  source: Source;
  frontMatter: FrontMatter;
  blocks: Block[];
  definitions: Definition[];
  sections: Section[];
  passages: Passage[];
}

export const STATUS_BADGE = /\/badge\/status-([a-z]+)/di;

class DocumentBuilder {
  readonly document: Document;
  readonly #parser: MarkdownParser;
  readonly #destinations = new Map<string, string>();
  #section: Section;
  #previous: Passage | undefined;
  /** The latest passage at each depth of list. */
  #leads: Passage[] = [];
  #hasTitle = false;

  constructor(text: string, parser: MarkdownParser) {
    const source = new Source(text);
    const frontMatter = readFrontMatter(source.text);
    const { blocks, definitions } = parser.structure(source.text, frontMatter.end);
    const content = { start: frontMatter.end, end: text.length };
    this.#parser = parser;
    this.#section = { name: '', level: 0, zone: 'head', content, hasContent: true };
    this.document = { source, frontMatter, blocks, definitions, sections: [], passages: [] };
    for (const { label, url } of definitions.toReversed()) this.#destinations.set(label, url);

    this.#addFrontMatter(frontMatter);
    for (const block of blocks) this.#addBlock(block);
  }

  readonly #read = (start: number, text: string): Inline =>
    toInline(start, text, /[`[<]/.test(text) ? this.#parser.marks(text, this.#destinations) : []);

  #addFrontMatter({ fields }: FrontMatter): void {
    const { text } = this.document.source;
    for (const { key, keyStart, values } of fields) {
      const lineEnd = text.indexOf('\n', keyStart);
      const afterKey = keyStart + text.slice(keyStart, lineEnd).trimEnd().length;
      for (const { start, end, decoded } of values.length ? values : [{ start: afterKey, end: afterKey }]) {
        const written = text.slice(start, end);
        const value = toInline(
          start,
          written,
          /[`[]/.test(written) ? plainMarks(written, this.#destinations).marks : [],
        );
        Object.assign(this.#push('front-matter', { label: labelName(key), whole: value, value }), {
          keyStart,
          decoded,
        });
      }
    }
    this.#previous = undefined;
  }

  #addBlock(block: Block): void {
    const written = this.document.source.text.slice(block.start, block.end);
    const text = block.quotes ? written.replace(/\n[ \t>]+/g, (marks) => marks.replaceAll('>', ' ')) : written;
    if (block.kind === 'heading' && !block.quotes) this.#addHeading(block, this.#read(block.start, text));
    else if (block.kind === 'html') this.#addHtml(block, text);
    else {
      this.#markContent();
      if (block.kind === 'code') return;
      const table = readTable(block.start, text, this.#read);
      this.#addParagraph(block, table?.lead ?? this.#read(block.start, text));
      if (table) this.#addRows(block, table.rows);
    }
  }

  #addHtml(block: Block, text: string): void {
    const marks = mergeMarks(htmlMarks(text), plainMarks(text, this.#destinations).marks);
    const inline = toInline(block.start, text, marks);
    // In an HTML table, the end of a header cell does the work of a colon.
    if (/<\/t[hd]>/i.test(text)) inline.visible = withCellLabels(inline);
    if (!text.startsWith('<!--') || inline.visible.trim()) this.#markContent();
    if (!this.#hasTitle && /^<h1\b.*<\/h1>$/is.test(text)) this.#addHeading({ ...block, level: 1 }, inline);
    else this.#addParagraph(block, inline);
  }

  #addHeading(block: Block, heading: Inline): void {
    const name = sectionName(plainText(heading));
    const fields = splitFields(heading, true);
    const isField = fields[0]?.label === 'status' || /^(?:super[sc]eded|replaced) by\b/.test(name);
    // "# Context maps for billing" is a title, and "# Context" is not.
    const isSection =
      block.level > 1 ? isClassicSection(name) : /^\W*(?:status|context)\W*$|^1\W+context$/i.test(heading.text);
    const isFirst = !this.document.sections.length;
    this.#previous = undefined;
    this.#leads = [];
    if (isFirst && !this.#hasTitle && !isField && !isSection) {
      this.#hasTitle = true;
      this.#push('title', { whole: heading, value: heading }, block);
    } else {
      this.#openSection(block, heading, name, isField && isFirst);
      for (const field of fields) this.#push('heading', field, block);
    }
    this.#previous = undefined;
  }

  #openSection({ level, start, end }: Block, heading: Inline, name: string, isBanner: boolean): void {
    const { sections, source } = this.document;
    let parent: Section | undefined = this.#section;
    for (; parent && (parent.level >= level || !parent.name); parent = parent.parent) {
      parent.content.end = source.text.lastIndexOf('\n', start) + 1;
    }
    const zone = isBanner ? 'head' : zoneOf(name, parent?.zone);
    const content = { start: end, end: source.text.length };
    this.#section = { name: name || '#', level, zone, parent, heading, content, hasContent: false };
    sections.push(this.#section);
  }

  #markContent(): void {
    for (let section: Section | undefined = this.#section; section; section = section.parent) section.hasContent = true;
  }

  #addParagraph(block: Block, inline: Inline): void {
    if (
      !/\S/.test(inline.visible) &&
      !inline.links.length &&
      this.#section.name !== 'status' &&
      !STATUS_BADGE.test(inline.text)
    )
      return;
    for (const field of splitFields(inline, this.#section.zone === 'head')) {
      const passage = this.#push('paragraph', field, block);
      passage.lead = this.#leads.findLast((lead) => lead.listDepth < block.items);
      while ((this.#leads.at(-1)?.listDepth ?? -1) >= block.items) this.#leads.pop();
      this.#leads.push(passage);
    }
  }

  #addRows(block: Block, rows: Inline[][]): void {
    const rowKind = labelName(rows[0]?.[0]?.visible.slice(0, 60) ?? '');
    const describesRecord = /^(?:|status|metadata)$/.test(this.#section.name);
    for (const { row, cells } of labelCells(rows, describesRecord)) {
      let first: Passage | undefined;
      for (const { label, cell } of cells) {
        this.#previous = undefined;
        for (const field of label ? [{ label, whole: cell, value: cell }] : splitFields(cell, false)) {
          const passage = this.#push('cell', field, block);
          passage.row = row;
          passage.rowKind = rowKind;
          passage.lead = first;
          first ??= passage;
        }
      }
    }
    this.#previous = undefined;
  }

  #push(kind: Passage['kind'], { label, whole, value }: Field, block?: Block): Passage {
    const passage: Passage = {
      kind,
      whole,
      value,
      section: this.#section,
      level: block?.level ?? 0,
      quoted: Boolean(block?.quotes),
      listDepth: block?.items ?? 0,
      previous: this.#previous,
      next: undefined,
      lead: undefined,
    };
    if (label !== undefined) passage.label = label;
    this.document.passages.push(passage);
    if (this.#previous) this.#previous.next = passage;
    this.#previous = passage;
    return passage;
  }
}

export function parseDocument(text: string, parser: MarkdownParser = quickParser()): Document {
  return new DocumentBuilder(text, parser).document;
}
