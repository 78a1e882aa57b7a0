import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { Lines } from '../lines.js';
import { normalizeLabel } from '../marks.js';
import type { LeafBlock, LinkDefinition } from '../outline.js';
import type { Cell, Piece } from '../pieces.js';
import { csvRows, drawnRows, drawnTableEnd, listRows, opensTable } from './tables.js';

/** A node in the tree of blocks that is used to render HTML. */
export interface RstNode extends Span {
  kind: 'heading' | 'paragraph' | 'code' | 'table' | 'rule' | 'quote' | 'line' | NamedKind;
  /**
   * Depending on `kind`: an item's bullet, a field's label, a term, an option, or the name of a directive, label,
   * footnote or substitution.
   */
  name?: string;
  level?: number;
  rows?: Cell[][];
  parts: RstNode[];
}

type NamedKind = 'item' | 'field' | 'term' | 'option' | 'label' | 'footnote' | 'substitution' | 'directive';

export interface RstStructure {
  /** The same blocks in two forms: `pieces` is a flat list of the leaves, and `parts` is a tree. */
  pieces: Piece[];
  parts: RstNode[];
  /**
   * The link targets (`.. _name: url`). An empty `url` labels a place in this file. An anonymous target has an empty
   * label.
   */
  targets: LinkDefinition[];
  images: (Span & { url: string })[];
  /** The heading style of each level: the underline character, doubled if the heading also has an overline. */
  adornments: string[];
}

/** Describes what encloses the blocks that are being read. */
interface RstNesting extends Pick<LeafBlock, 'quotes' | 'items' | 'outerEnd' | 'isBoxed'> {
  depth: number;
  /** The list of tree nodes that new blocks are added to. */
  parts: RstNode[];
}

const ADORNMENT = /^([!-/:-@[-`{-~])\1*$/;
const BULLET = /^[-*+•‣⁃](?= |\t|$)/;
const ENUMERATOR = /^\(?(?:\d{1,9}|#|[a-z]|[ivx]{2,6})[.)](?= |\t|$)/i;
const FIELD = /^:(?![: ])((?:[^:`\\]|\\.|:(?![ `]|$)){1,200})(?<! ):(?= |\t|$)/;
const OPTION = String.raw`(?:--[a-z\d][\w-]{0,80}|[-+][a-z\d]|/[a-z\d]{1,20})(?:[ =]?<[^<>]{1,80}>|[ =][a-z][\w-]{0,80}|(?<=^-\w)\w{1,80})?`;
/** Matches the start of an option list item, such as `-v, --verbose`, followed by two spaces and a description. */
const OPTIONS = new RegExp(`^${OPTION}(?:, ${OPTION}){0,9}(?= {2,}\\S)`, 'i');
const HEADER_FIELD = /^[A-Z][\w-]{1,40}:(?: |$)/;
const NUMBER_IN_HEADER = /^[A-Z]{3,5}: +\S{1,20}\s*$/;
const TARGET = /^(?:\.\. +_(?:`([^`]{1,500})`|((?:[^:\\]|\\.|:(?=\S)){1,500})):|__)(?=\s|$)/;
const DIRECTIVE = /^\.\. +(\|[^|]{1,200}\| +)?([\w.:+-]{1,80}?) ?::(?= |\t|$)/;
const FOOTNOTE = /^\.\. +\[([\w#*.-]{1,80})\](?= |$)/;

/**
 * Directives whose body is prose. For a notice the argument is prose too, and for a wrapper it is not. Other
 * directives contain code or data.
 */
export const NOTICE_DIRECTIVE =
  /^(?:note|warning|important|attention|caution|danger|error|hint|tip|seealso|todo|admonition|topic|sidebar|rubric|centered|compound|dropdown|card)$/;
const WRAPPER_DIRECTIVE =
  /^(?:container|only|table|figure|deprecated|version(?:added|changed|removed)|rst-class|class|hlist|glossary)$/;
export const TITLED_DIRECTIVE = /^(?:admonition|topic|sidebar|dropdown|card)$/;
export const QUOTATION_DIRECTIVE = /^(?:epigraph|pull-quote|highlights)$/;
export const SETTING_DIRECTIVE =
  /^(?:contents|sectnum|highlight|role|default-role|index|title|(?:current)?module|sectionauthor)$/;

/** Returns a context whose blocks are not added to the tree, for pieces that another tree node already represents. */
const outsideTree = (nesting: RstNesting): RstNesting => ({ ...nesting, parts: [] });

/** Finds the blocks of a reStructuredText file, following docutils' rules. Nested lines are scanned once per level. */
class RstScanner {
  readonly found: RstStructure = { pieces: [], parts: [], targets: [], images: [], adornments: [] };
  readonly #text: string;
  readonly #lines: Lines;

  constructor(text: string, from: number) {
    this.#text = text;
    this.#lines = new Lines(text, from);
    this.#body(this.#header(), this.#lines.count, { quotes: 0, items: 0, depth: 0, parts: this.found.parts }, 0);
  }

  /**
   * Reads a PEP's header: fields in email style, where an indented line continues the value. Returns the line after the
   * header, or 0 if there is none.
   */
  #header(): number {
    const lines = this.#lines;
    if (!lines.count || !NUMBER_IN_HEADER.test(lines.text(0))) return 0;
    const end = lines.find(0, lines.count, (line) => lines.isBlank(line));
    const starts = Array.from({ length: end }, (_, line) => line).filter((line) => !lines.indent(line));
    if (starts.length < 3 || !starts.every((line) => HEADER_FIELD.test(lines.text(line)))) return 0;
    const parts = starts.map((line, order) => lines.span(line, starts[order + 1] ?? end));
    this.#add('paragraph', 0, end, { quotes: 0, items: 0, depth: 0, parts: this.found.parts }, { parts });
    return end;
  }

  #add(
    kind: Exclude<LeafBlock['kind'], 'html'>,
    from: number,
    to: number,
    { depth, parts, ...nesting }: RstNesting,
    more?: Partial<Piece>,
  ): void {
    const span = this.#lines.span(from, to);
    this.found.pieces.push({ kind, level: 0, ...span, ...nesting, ...more });
    parts.push({ kind: more?.rows ? 'table' : kind, ...span, level: more?.level, rows: more?.rows, parts: [] });
  }

  /** Adds a node to the tree, and returns the context for the blocks inside it. */
  #open(kind: RstNode['kind'], from: number, to: number, nesting: RstNesting, name?: string): RstNesting {
    const parts: RstNode[] = [];
    nesting.parts.push({ kind, ...this.#lines.span(from, to), name, parts });
    return { ...nesting, parts };
  }

  #marginOf(from: number, to: number): number {
    let margin = Infinity;
    for (let line = from; line < to; line++)
      if (!this.#lines.isBlank(line)) margin = Math.min(margin, this.#lines.indent(line));
    return margin;
  }

  /**
   * Skips the lines from `from` on that are indented past `margin`. Returns the line after the last one that is not
   * blank.
   */
  #indentedEnd(from: number, to: number, margin: number): number {
    const lines = this.#lines;
    let end = lines.find(from, to, (line) => !lines.isBlank(line) && lines.indent(line) <= margin);
    while (end > from && lines.isBlank(end - 1)) end--;
    return end;
  }

  #body(from: number, to: number, nesting: RstNesting, margin = this.#marginOf(from, to)): void {
    for (let line = from; line < to; )
      line = this.#lines.isBlank(line) ? line + 1 : this.#block(line, to, nesting, margin);
  }

  /** Reads the nested blocks that follow a marker (such as a bullet) of `marker` characters, up to the line `end`. */
  #nested(line: number, end: number, marker: number, nesting: RstNesting, change: Partial<RstNesting> = {}): void {
    const lines = this.#lines;
    lines.advance(line, marker);
    // A list item's margin is the column of its first text. A field or a directive takes its margin from the lines
    // below.
    const below = marker ? this.#marginOf(line + 1, end) : Infinity;
    if (below < Infinity) lines.setIndent(line, change.items ? Math.min(below, lines.indent(line)) : below);
    const inner = { ...nesting, depth: nesting.depth + 1, outerEnd: nesting.outerEnd ?? lines.end(end - 1), ...change };
    if (inner.depth > LIMITS.nesting) this.#add('paragraph', line, end, inner);
    else this.#body(line, end, inner);
  }

  /** Reads the block that starts at this line, and returns the line after it. */
  #block(line: number, to: number, nesting: RstNesting, margin: number): number {
    const lines = this.#lines;
    if (lines.indent(line) > margin) {
      const end = this.#indentedEnd(line, to, margin);
      this.#nested(line, end, 0, this.#open('quote', line, end, nesting), { quotes: nesting.quotes + 1 });
      return end;
    }
    const written = lines.text(line).slice(0, 2000);
    const isMarked = /^(?:\.\.|__)(?: |\t|$)/.test(written) || BULLET.test(written) || FIELD.test(written);
    const afterHeading = nesting.depth || isMarked ? undefined : this.#heading(line, nesting);
    if (afterHeading) return afterHeading;
    if (written === '..' && lines.isBlank(line + 1)) return line + 1;
    if (opensTable(written)) return this.#table(line, to, nesting);
    if (ADORNMENT.test(written) && written.length > 3 && lines.isBlank(line + 1)) {
      this.#open('rule', line, line + 1, nesting);
      return line + 1;
    }

    // A link target ends at a blank line. Indented text after that is a block quote, not part of the target.
    const limit = TARGET.test(written)
      ? lines.find(line, to, (next) => lines.isBlank(next) || (next > line && lines.indent(next) <= margin))
      : to;
    const end = this.#indentedEnd(line + 1, limit, margin);
    const isItem = end > line + 1 || line + 1 >= to || lines.isBlank(line + 1) || ENUMERATOR.test(lines.text(line + 1));
    const item = BULLET.exec(written) ?? (isItem ? ENUMERATOR.exec(written) : null);
    const field = FIELD.exec(written);
    const [options] = OPTIONS.exec(written) ?? [];
    const inside = (kind: RstNode['kind'], name?: string): RstNesting => this.#open(kind, line, end, nesting, name);
    if (item) this.#nested(line, end, item[0].length, inside('item', item[0]), { items: nesting.items + 1 });
    else if (field) this.#field(line, end, field[1] ?? '', field[0].length, inside('field', field[1]));
    else if (options) this.#option(line, end, options.length, inside('option', options));
    else if (isMarked) this.#explicit(line, end, nesting);
    else if (/^\|(?: |$)/.test(written)) this.#nested(line, end, 1, inside('line'));
    else if (end > line + 1 && !lines.isBlank(line + 1) && !written.endsWith('::')) this.#term(line, end, nesting);
    else return this.#paragraph(line, to, nesting, margin);
    return end;
  }

  #heading(line: number, nesting: RstNesting): number | undefined {
    const lines = this.#lines;
    const isAdornment = (at: number): boolean => !lines.indent(at) && ADORNMENT.test(lines.text(at));
    const isOverlined = isAdornment(line) && !lines.isBlank(line + 1) && !isAdornment(line + 1);
    const title = line + Number(isOverlined);
    const below = isAdornment(title + 1) && !isAdornment(title) ? lines.text(title + 1) : '';
    // An underline shorter than the title still counts if it has four or more characters. A shorter one may be
    // punctuation.
    if (below.length < Math.min(4, lines.text(title).length) || (isOverlined && below[0] !== lines.text(line)[0]))
      return undefined;
    const { adornments } = this.found;
    const adornment = below.charAt(0).repeat(isOverlined ? 2 : 1);
    const level = adornments.indexOf(adornment) + 1 || adornments.push(adornment);
    this.#add('heading', title, title + 1, nesting, { level, outerEnd: lines.end(title + 1) });
    return title + 2;
  }

  #paragraph(line: number, to: number, nesting: RstNesting, margin: number): number {
    const lines = this.#lines;
    const end = lines.find(line + 1, to, (next) => lines.isBlank(next) || lines.indent(next) > margin);
    const literalEnd = lines.text(end - 1).endsWith('::') ? this.#literalEnd(end, to, margin) : end;
    const outerEnd = nesting.outerEnd ?? lines.end(literalEnd - 1);
    this.#add(lines.text(line).startsWith('>>>') ? 'code' : 'paragraph', line, end, nesting, { outerEnd });
    if (literalEnd > end) this.#add('code', end, literalEnd, nesting);
    return literalEnd;
  }

  /**
   * Returns the line after a literal block. Such a block is indented, or every line starts with the same punctuation
   * mark.
   */
  #literalEnd(from: number, to: number, margin: number): number {
    const lines = this.#lines;
    const first = lines.find(from, to, (line) => !lines.isBlank(line));
    const mark = first < to && lines.indent(first) === margin && /^[!-/:-@[-`{-~]/.exec(lines.text(first))?.[0];
    return mark
      ? lines.find(first, to, (line) => !lines.text(line).startsWith(mark))
      : this.#indentedEnd(from, to, margin);
  }

  /**
   * Reads a field, whose value is the first paragraph of its body. `marker` is the length of `:label:`, or 0 if the
   * body begins on the next line.
   */
  #field(line: number, end: number, label: string, marker: number, nesting: RstNesting, isHidden = false): void {
    const { pieces } = this.found;
    const [{ start }, order] = [this.#lines.span(line), pieces.length];
    const labelEnd = marker ? start + marker : this.#lines.end(line);
    this.#nested(marker ? line : line + 1, end, marker, nesting);
    const first = pieces[order];
    const isValue = first?.kind === 'paragraph' && first.items === nesting.items && !first.rows && !first.field;
    const value = isValue ? first : { start: labelEnd, end: labelEnd };
    const field = { label, valueStart: value.start, isHidden };
    const outerEnd = nesting.outerEnd ?? this.#lines.end(end - 1);
    const { depth, parts, ...within } = nesting;
    const piece: Piece = { kind: 'paragraph', level: 0, ...within, start, end: value.end, outerEnd, field };
    pieces.splice(order, Number(isValue), piece);
  }

  /** Reads an option list item. The first paragraph of its description is extended to include the option names. */
  #option(line: number, end: number, marker: number, nesting: RstNesting): void {
    const [{ start }, order] = [this.#lines.span(line), this.found.pieces.length];
    this.#nested(line, end, marker, nesting);
    const first = this.found.pieces[order];
    if (first?.kind === 'paragraph' && !first.field && !first.rows && !first.marks) first.start = start;
  }

  /** Reads a definition list entry. A short term is treated as a field's label. */
  #term(line: number, end: number, nesting: RstNesting): void {
    const term = this.#lines.text(line);
    if (term.length < 30 && !/[\d`]|:./.test(term.replace(/\*+$/, '')))
      this.#field(line, end, term, 0, this.#open('term', line, end, nesting, term));
    else {
      const isWrapped = this.#lines.find(line, end, (next) => this.#lines.isBlank(next)) === end;
      // A long "term" is most often a sentence whose second line was indented by mistake, so read it as one paragraph.
      const wraps = isWrapped && !term.includes(' : ') && !BULLET.test(this.#lines.text(line + 1));
      const outerEnd = nesting.outerEnd ?? this.#lines.end(end - 1);
      this.#add('paragraph', line, wraps ? end : line + 1, wraps ? nesting : outsideTree(nesting), { outerEnd });
      if (!wraps) this.#nested(line + 1, end, 0, this.#open('term', line, end, nesting, term));
    }
  }

  #table(line: number, to: number, nesting: RstNesting): number {
    const end = drawnTableEnd(this.#lines, line, to);
    if (end === undefined) return line + 1;
    this.#addTable(line, end, drawnRows(this.#lines, line, end), nesting);
    return end;
  }

  #addTable(line: number, end: number, rows: Cell[][], nesting: RstNesting): void {
    this.#add('paragraph', line, end, nesting, { rows, outerEnd: nesting.outerEnd ?? this.#lines.end(end - 1) });
  }

  /**
   * Reads "explicit markup" (a block that starts with `..`): a link target, a footnote, a directive, or else a comment.
   */
  #explicit(line: number, end: number, nesting: RstNesting): void {
    const span = this.#lines.span(line, end);
    const opening = this.#text.slice(span.start, Math.min(span.end, span.start + 3000));
    const target = TARGET.exec(opening);
    const directive = DIRECTIVE.exec(this.#lines.text(line).slice(0, 400));
    const footnote = FOOTNOTE.exec(this.#lines.text(line).slice(0, 100));
    if (target) {
      const label = normalizeLabel((target[1] ?? target[2] ?? '').replace(/^_$|\\/g, ''));
      const address = opening.slice(target[0].length).trim();
      const url = address.endsWith('_') ? address : address.replace(/\\ /g, '%20').replace(/\s+/g, '');
      this.found.targets.push({ ...span, label, url });
      if (!address) this.#open('label', line, end, nesting, label);
    } else if (footnote)
      this.#nested(line, end, footnote[0].length, this.#open('footnote', line, end, nesting, footnote[1]));
    else if (directive?.[1]) this.#open('substitution', line, end, nesting, directive[1].trim().slice(1, -1));
    else if (directive) this.#directive(line, end, directive[2]?.toLowerCase() ?? '', directive[0].length, nesting);
  }

  #directive(line: number, end: number, name: string, marker: number, outer: RstNesting): void {
    const inside = this.#open('directive', line, end, outer, name);
    const nesting = outsideTree(outer);
    const lines = this.#lines;
    const argument = lines.text(line).slice(marker).trim();
    const content = lines.find(line + 1, end, (next) => !FIELD.test(lines.text(next).slice(0, 300)));
    const isBoxed = nesting.isBoxed || TITLED_DIRECTIVE.test(name);
    if (name === 'image' || name === 'figure')
      this.found.images.push({ start: lines.start(line), end: lines.end(line), url: argument });
    if (name === 'toctree') this.#toctree(content, end, nesting);
    else if (name === 'list-table') this.#addTable(line, end, listRows(lines, content, end), inside);
    else if (name === 'csv-table') this.#addTable(line, end, csvRows(lines, line + 1, content, end), inside);
    else if (name === 'meta') {
      for (let next = line + 1; next < content; next++) {
        const [marked = '', label = ''] = FIELD.exec(lines.text(next).slice(0, 300)) ?? [];
        this.#field(next, next + 1, label, marked.length, { ...nesting, outerEnd: lines.end(end - 1) }, true);
      }
    } else if (name === 'include' || (name === 'image' && !nesting.depth)) {
      const { start, end: last } = lines.span(line, end);
      this.#add('paragraph', line, end, nesting, { marks: [{ kind: 'hidden', start: 0, end: last - start }] });
    } else if (NOTICE_DIRECTIVE.test(name) && content === line + 1)
      this.#nested(line, end, marker, inside, { isBoxed });
    else if (NOTICE_DIRECTIVE.test(name) || WRAPPER_DIRECTIVE.test(name) || QUOTATION_DIRECTIVE.test(name)) {
      const quotes = nesting.quotes + Number(QUOTATION_DIRECTIVE.test(name));
      if (content < end) this.#nested(content, end, 0, inside, { quotes, isBoxed });
      else this.#add('code', line, end, nesting);
    } else if (!SETTING_DIRECTIVE.test(name)) this.#add('code', line, end, nesting);
  }

  /**
   * Reads a `toctree`'s entries as list items with links. If any entry has a wildcard, the list covers all matching
   * files by itself, and is treated as code.
   */
  #toctree(from: number, to: number, nesting: RstNesting): void {
    const lines = this.#lines;
    const hasWildcard = lines.find(from, to, (line) => /^[^<]*[*?[]/.test(lines.text(line).slice(0, 300))) < to;
    if (hasWildcard) this.#add('code', from, to, nesting);
    for (let line = from; line < to && !hasWildcard; line++) {
      const written = lines.text(line);
      const [, title, address = written] = /^(.{1,500}?)\s?<([^<>]+)>$/.exec(written.slice(0, 1000)) ?? [];
      const label = { start: 0, end: (title ?? written).length };
      const link = { kind: 'link', start: 0, end: written.length, url: address, label, defined: false } as const;
      if (written && written !== 'self') this.#add('paragraph', line, line + 1, nesting, { items: 1, marks: [link] });
    }
  }
}

export function scanRst(text: string, from = 0): RstStructure {
  return new RstScanner(text, from).found;
}
