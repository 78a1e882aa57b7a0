import type { Format } from './format.js';
import { type Inline, type InlineReader, plainText } from './inline.js';
import type { Field, LeafBlock, Outline, ParserTerms, Passage, Section } from './outline.js';
import { labelCells } from './tables.js';

/** Matches text that starts with a number or a placeholder for one, as in "12", "PEP 12" or "PEP XXX". */
const OPENS_WITH_ID = /^\W*(?:[a-z]{3,5}\W{1,2})?(?:\d|xxx|nnn)/i;

/** The sections in which a table describes the record itself. The empty name is the preamble. */
const METADATA_SECTION = /^(?:|status|metadata)$/;

/** Builds a document's sections and passages. A format's parser adds its blocks in file order. */
export class DocumentBuilder {
  readonly document: Outline;
  readonly #terms: ParserTerms;
  readonly #badgeIn: Format['badgeIn'] | undefined;
  #section: Section;
  #previous: Passage | undefined;
  /** The latest paragraph. Its chain of `lead` links gives the latest paragraph at each shallower list depth. */
  #lead: Passage | undefined;
  hasTitle = false;

  constructor(
    parts: Omit<Outline, 'sections' | 'passages' | 'named'>,
    terms: ParserTerms,
    badgeIn?: Format['badgeIn'],
  ) {
    const content = { start: parts.frontMatter.end, end: parts.source.text.length };
    this.#terms = terms;
    this.#badgeIn = badgeIn;
    this.#section = { name: '', level: 0, zone: 'head', content, hasContent: true };
    this.document = Object.assign(parts, { sections: [], passages: [], named: [] });
  }

  addFrontMatter(read: InlineReader): void {
    const { text } = this.document.source;
    for (const { key, keyStart, group, values } of this.document.frontMatter.fields) {
      const lineEnd = text.indexOf('\n', keyStart);
      const afterKey = keyStart + text.slice(keyStart, lineEnd).trimEnd().length;
      for (const { start, end, decoded } of values.length ? values : [{ start: afterKey, end: afterKey }]) {
        const value = read(start, text.slice(start, end));
        const passage = this.#push('front-matter', { label: this.#terms.labelOf(key), whole: value, value });
        passage.keyStart = keyStart;
        passage.group = group;
        passage.decoded = decoded;
      }
    }
    this.#previous = undefined;
  }

  addHeading(block: LeafBlock, heading: Inline): void {
    const name = this.#terms.sectionName(plainText(heading));
    const fields = this.#terms.splitFields(heading, true);
    const isField = fields[0]?.label === 'status' || this.#terms.notice.test(name);
    // "# Context maps for billing" is a title, and "# Context" is not.
    const isSection = block.level > 1 ? this.#terms.isClassicSection(name) : this.#terms.isUntitled(heading.text);
    const isFirst = !this.document.sections.length;
    this.#previous = undefined;
    this.#lead = undefined;
    if (isFirst && !this.hasTitle && !isField && !isSection && !this.#isTitledAbove(heading)) {
      this.hasTitle = true;
      this.#push('title', { whole: heading, value: heading }, block);
    } else {
      this.#openSection(block, heading, name, isField && isFirst);
      for (const field of fields) this.#push('heading', field, block);
    }
    this.#previous = undefined;
  }

  /**
   * True if header fields (as in a PEP) already gave the id and the title, so this heading opens a section. False if
   * the heading repeats the title or starts with an id.
   */
  #isTitledAbove({ visible }: Inline): boolean {
    const { passages } = this.document;
    if (!this.#terms.isProposalLabel(passages[0]?.label ?? '')) return false;
    const title = passages.find(({ label }) => label === 'title')?.value.text.trim();
    return title !== undefined && visible.trim() !== title && !OPENS_WITH_ID.test(visible);
  }

  #openSection({ level, start, end }: LeafBlock, heading: Inline, name: string, isBanner: boolean): void {
    const { sections, source } = this.document;
    let parent: Section | undefined = this.#section;
    for (; parent && (parent.level >= level || !parent.name); parent = parent.parent) {
      parent.content.end = source.text.lastIndexOf('\n', start) + 1;
    }
    const zone = isBanner ? 'head' : this.#terms.zoneOf(name, parent?.zone);
    const content = { start: end, end: source.text.length };
    this.#section = { name: name || '#', level, zone, parent, heading, content, hasContent: false };
    sections.push(this.#section);
  }

  markContent(): void {
    for (let section: Section | undefined = this.#section; section; section = section.parent) section.hasContent = true;
  }

  addParagraph(block: LeafBlock, inline: Inline): void {
    const isBlank = !/\S/.test(inline.visible) && !inline.links.length;
    if (isBlank && this.#section.name !== 'status' && !this.#badgeIn?.(inline)?.saysStatus) return;
    for (const field of this.#terms.splitFields(inline, this.#section.zone === 'head')) this.addField(block, field);
  }

  addField(block: LeafBlock, field: Field, markedAs?: Passage['markedAs']): void {
    const passage = this.#push('paragraph', field, block);
    if (markedAs) passage.markedAs = markedAs;
    let lead = this.#lead;
    while (lead && lead.listDepth >= block.items) lead = lead.lead;
    passage.lead = lead;
    this.#lead = passage;
  }

  addRows(block: LeafBlock, rows: Inline[][]): void {
    const rowKind = this.#terms.labelOf(rows[0]?.[0]?.visible.slice(0, 60) ?? '');
    const describesRecord = METADATA_SECTION.test(this.#section.name);
    for (const { row, cells } of labelCells(rows, describesRecord, this.#terms)) {
      let first: Passage | undefined;
      for (const { label, cell } of cells) {
        this.#previous = undefined;
        for (const field of label ? [{ label, whole: cell, value: cell }] : this.#terms.splitFields(cell, false)) {
          const passage = this.#push('cell', field, block);
          passage.row = row;
          passage.header = rows[0];
          passage.rowKind = rowKind;
          passage.lead = first;
          first ??= passage;
        }
      }
    }
    this.#previous = undefined;
  }

  #push(kind: Passage['kind'], { label, whole, value }: Field, block?: LeafBlock): Passage {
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
      label,
      keyStart: undefined,
      group: undefined,
      decoded: undefined,
    };
    if (block?.isBoxed) passage.isBoxed = true;
    this.document.passages.push(passage);
    if (label !== undefined || (kind === 'paragraph' && !this.#previous)) this.document.named.push(passage);
    if (this.#previous) this.#previous.next = passage;
    this.#previous = passage;
    return passage;
  }
}
