import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { Lines } from '../lines.js';
import type { LeafBlock } from '../outline.js';
import type { Piece } from '../pieces.js';
import { isConditionMet } from './conditions.js';
import { tableRows } from './tables.js';

interface AsciiDocStructure {
  pieces: Piece[];
  attributes: Map<string, string>;
  /** The document's id, from a line such as `[[id]]` or `[#id]` above its title. */
  label?: string;
}

/** Describes what encloses the blocks that are being read. */
interface AsciiDocNesting extends Pick<LeafBlock, 'quotes' | 'outerEnd' | 'isBoxed'> {
  depth: number;
}

const HEADING = /^(={1,6}|#{1,6})[ \t]+(?=\S)/;
const UNDERLINE = /^([=\-~^+])\1+$/;
export const DELIMITER = /^(?:([-.=*_+/])\1{3,}|--|[|,:!]={3,}|```(?!`).*)$/;
export const BLOCK_ATTRIBUTES = /^\[(?:|[\p{L}\w.#%{,"'[].*)\]$/u;
export const ATTRIBUTE = /^:(!?)(\w[^:]{0,100}?)(!?):(?:[ \t]+|$)/;
export const CONDITION = /^(ifdef|ifndef|ifeval|endif)::(\S{0,200}?)\[(.*)\]$/;
const BLOCK_MACRO = /^([a-z][\w-]{1,30})::(\S[^[]{0,500})?\[.*\]$/;
const ITEM = /^(\*{1,5}|-|•|\.{1,5}|\d{1,9}\.|[a-z]\.|<\d+>)[ \t]+(?=\S)/i;
const TERM = /^(?!\/\/)(\S.{0,200}?)(:{2,4}|;;)(?:[ \t]+|$)/;
const NOTICE = /^(?:(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ \t]+|(>)[ \t]+)/;
const HIDDEN_STYLE = /^\[comment|\bline-through\b/;
export const VERBATIM_STYLE =
  /^\[(?:source|listing|literal|pass|stem|(?:latex|ascii)math|plantuml|mermaid|ditaa|graphviz|,)/;

/** The built-in attributes that expand to special characters, such as `{nbsp}`. */
const CHARACTER_ATTRIBUTES = {
  empty: '',
  zwsp: '',
  sp: ' ',
  nbsp: ' ',
  plus: '+',
  pp: '++',
  cpp: 'C++',
  amp: '&',
  lt: '<',
  gt: '>',
  vbar: '|',
  apos: "'",
};

/** The prefix to remove to get a field's label: `page-status` is "status", and `revdate` is "date". */
const ATTRIBUTE_NAME_PREFIX = /^page-|^adr[-_](?=date$)|^rev(?=date$)/;
const QUOTE_STYLE = /^\[(?:quote|verse)/;
const NUMBERED_ASCIIDOC_FILE = /^[^{$]*\d[^/]*\.a(?:scii)?doc$/;

/** Finds the blocks of an AsciiDoc file, following Asciidoctor's rules. Nested lines are scanned once per level. */
class AsciiDocScanner {
  readonly found: AsciiDocStructure = { pieces: [], attributes: new Map(Object.entries(CHARACTER_ATTRIBUTES)) };
  readonly #text: string;
  readonly #lines: Lines;
  /** The markers of the open lists, and whether a `+` line attaches the next block to the last list item. */
  #lists: string[] = [];
  #isAttached = false;
  /** The attribute lines above the next block, such as `[source,js]`, joined together. */
  #style = '';
  #hasCaption = false;
  #headings = 0;
  /** For each attribute name, the piece that last set it. */
  readonly #settings = new Map<string, Piece>();

  constructor(text: string, from: number) {
    this.#text = text;
    this.#lines = new Lines(text, from);
    this.#body(0, this.#lines.count, { quotes: 0, depth: 0 });
  }

  #add(kind: LeafBlock['kind'], span: Span, { depth, ...nesting }: AsciiDocNesting, more?: Partial<Piece>): void {
    this.found.pieces.push({ kind, level: 0, items: this.#lists.length, ...span, ...nesting, ...more });
  }

  /** Returns the line's text, or '' if it is indented, because most block markup only counts at the left margin. */
  #unindented(line: number): string {
    return this.#lines.indent(line) ? '' : this.#lines.text(line).slice(0, 2000);
  }

  #body(from: number, to: number, nesting: AsciiDocNesting): void {
    for (let line = from; line < to; ) {
      const next = this.#lines.isBlank(line) ? line + 1 : this.#nonBlockLine(line, to, nesting);
      if (next) line = next;
      else {
        line = this.#block(line, to, nesting);
        [this.#style, this.#isAttached, this.#hasCaption] = ['', false, false];
      }
    }
  }

  /**
   * Reads a line that is not a block itself: an attribute, a condition, a block title, a `+` or a comment. Returns the
   * next line to read, or undefined if this line is none of those.
   */
  #nonBlockLine(line: number, to: number, nesting: AsciiDocNesting): number | undefined {
    const written = this.#unindented(line);
    const [attribute, condition] = [ATTRIBUTE.exec(written), CONDITION.exec(written)];
    if (attribute) return this.#attribute(line, to, attribute, nesting);
    if (condition) return this.#condition(line, to, condition, nesting);
    if (BLOCK_ATTRIBUTES.test(written)) {
      this.#style = (this.#style + written).slice(-2000);
      if (!this.#headings) this.found.label ??= /^\[[[#]([\w:.-]+)/.exec(written)?.[1];
    } else if (/^\.\.?[^\s.]/.test(written)) this.#caption(line, nesting);
    else if (written === '+') this.#isAttached = true;
    else if (!/^\/\/(?!\/)/.test(written)) return undefined;
    return line + 1;
  }

  /** Reads an attribute entry (`:name: value`). Entries at the top of a record also count as its fields. */
  #attribute(
    line: number,
    to: number,
    [marker, unsets, name = '', unsetsToo]: RegExpExecArray,
    nesting: AsciiDocNesting,
  ): number {
    const lines = this.#lines;
    const end = Math.min(to, lines.find(line, to, (next) => !lines.text(next).endsWith(' \\')) + 1);
    const span = lines.span(line, end);
    const valueStart = span.start + marker.length;
    if (unsets || unsetsToo) this.found.attributes.delete(name.toLowerCase());
    else {
      this.found.attributes.set(name.toLowerCase(), this.#text.slice(valueStart, Math.min(span.end, valueStart + 500)));
      const field = { label: name.replace(ATTRIBUTE_NAME_PREFIX, ''), valueStart, isHidden: true };
      if (this.#headings > 1) return end;
      // The last setting of an attribute wins, so an earlier one stops being a field.
      Object.assign(this.#settings.get(name.toLowerCase()) ?? {}, { kind: 'code', field: undefined, isUnshown: true });
      this.#add('paragraph', span, nesting, { field, items: 0 });
      this.#settings.set(name.toLowerCase(), this.found.pieces.at(-1) as Piece);
    }
    return end;
  }

  /**
   * Reads an `ifdef`, `ifndef` or `ifeval`. Its content is treated as code unless the file itself shows that the
   * condition is true.
   */
  #condition(
    line: number,
    to: number,
    [, kind = '', names = '', inline]: RegExpExecArray,
    nesting: AsciiDocNesting,
  ): number {
    if (kind === 'endif' || (kind !== 'ifeval' && (inline || isConditionMet(kind, names, '', this.found.attributes))))
      return line + 1;
    let open = 0;
    const end = this.#lines.find(line, to, (next) => {
      const [, inner, , text] = CONDITION.exec(this.#unindented(next)) ?? [];
      open += inner === 'endif' ? -1 : Number(inner === 'ifeval' || (inner !== undefined && !text));
      return open === 0;
    });
    this.#add('code', this.#lines.span(line, Math.min(to, end + 1)), nesting);
    return end + 1;
  }

  #block(line: number, to: number, nesting: AsciiDocNesting): number {
    const lines = this.#lines;
    const [written, unindented] = [lines.text(line).slice(0, 2000), this.#unindented(line)];
    const [item, term] = [ITEM.exec(written), TERM.exec(written)];
    const isRule = /^(?:'{3,}|<{3,}|([-*_])( *)\1\2\1)$/.test(unindented);
    const macro = BLOCK_MACRO.exec(unindented);
    const isInList = !isRule && !macro && (item || (term && !HEADING.test(unindented)));
    if (!isInList && !this.#isAttached) this.#lists = [];
    const afterHeading = nesting.depth || this.#lists.length ? undefined : this.#heading(line, to, nesting);
    if (afterHeading) return afterHeading;
    if (DELIMITER.test(unindented)) return this.#delimited(line, to, nesting);
    if (isRule) return line + 1;
    if (macro) return this.#macro(line, macro, nesting);

    const end = lines.find(line + 1, to, (next) =>
      this.#endsParagraph(next, Boolean(isInList) || this.#lists.length > 0),
    );
    const span = lines.span(line, end);
    if (HIDDEN_STYLE.test(this.#style)) return end;
    if (item) {
      const marker = item[1]?.replace(/\w+/, (number) => (/\d/.test(number) ? '1' : 'a')) ?? '';
      const level = this.#lists.indexOf(marker);
      this.#lists = level < 0 ? [...this.#lists, marker] : this.#lists.slice(0, level + 1);
      this.#paragraph({ ...span, start: span.start + item[0].length }, nesting);
    } else if (isInList && term) this.#term(span, term, nesting);
    else if (!unindented || VERBATIM_STYLE.test(this.#style)) this.#add('code', span, nesting);
    else {
      const [notice = '', isQuote] = NOTICE.exec(written) ?? [];
      const quotes = nesting.quotes + Number(Boolean(isQuote) || QUOTE_STYLE.test(this.#style));
      this.#paragraph({ ...span, start: span.start + notice.length }, { ...nesting, quotes });
    }
    return end;
  }

  #endsParagraph(line: number, isInList: boolean): boolean {
    const [written, unindented] = [this.#lines.text(line).slice(0, 2000), this.#unindented(line)];
    const opensBlock = DELIMITER.test(unindented) || BLOCK_ATTRIBUTES.test(unindented) || CONDITION.test(unindented);
    const opensItem = isInList && (written === '+' || ITEM.test(written) || TERM.test(written));
    return !written || opensBlock || opensItem || unindented.startsWith('include::');
  }

  /** Adds a paragraph, split into parts at its hard line breaks (" +"). The breaks belong to no part. */
  #paragraph(span: Span, nesting: AsciiDocNesting): void {
    const parts: Span[] = [];
    let { start } = span;
    for (const { 0: lineBreak, index } of this.#text.slice(span.start, span.end).matchAll(/ \+[ \t\r]*(?:\n|$)/g)) {
      parts.push({ start, end: span.start + index });
      start = span.start + index + lineBreak.length;
    }
    this.#add('paragraph', span, nesting, { parts: start < span.end ? [...parts, { start, end: span.end }] : parts });
  }

  /** Adds a description list entry (`term:: text`). A short term is treated as a field's label. */
  #term(span: Span, [marker, label = '']: RegExpExecArray, nesting: AsciiDocNesting): void {
    this.#lists = [];
    const isLabel = label.length < 30 && !/[\d`[]/.test(label);
    this.#add('paragraph', span, nesting, isLabel ? { field: { label, valueStart: span.start + marker.length } } : {});
  }

  /** Adds a block title (`.Title`). A short one may be the field label for the paragraph below. */
  #caption(line: number, nesting: AsciiDocNesting): void {
    if (!this.#isAttached) this.#lists = [];
    this.#hasCaption = true;
    const { start, end } = this.#lines.span(line);
    const label = this.#text.slice(start + 1, end);
    const isLabel = label.length < 30 && !/[\d`[:]/.test(label);
    this.#add('paragraph', { start: start + 1, end }, nesting, isLabel ? { field: { label, valueStart: end } } : {});
  }

  #heading(line: number, to: number, nesting: AsciiDocNesting): number | undefined {
    const lines = this.#lines;
    const [written, below] = [this.#unindented(line), this.#unindented(line + 1)];
    const [opening = '', marks = ''] = HEADING.exec(written) ?? [];
    const isUnderlined =
      UNDERLINE.test(below) && Math.abs(below.length - written.length) < 2 && /^[^.[].*[\p{L}\p{N}]/u.test(written);
    if (!marks && !isUnderlined) return undefined;
    const { start, end } = lines.span(line);
    const closing = marks && written.endsWith(` ${marks}`) ? marks.length + 1 : 0;
    const level = marks.length || '=-~^+'.indexOf(below.charAt(0)) + 1;
    const span = { start: start + opening.length, end: Math.max(start + opening.length, end - closing) };
    this.#add('heading', span, nesting, { level, outerEnd: lines.end(marks ? line : line + 1) });
    const next = line + (marks ? 1 : 2);
    return this.#headings++ || level > 1 ? next : this.#header(next, to, nesting);
  }

  /**
   * Skips the author and revision lines below the title, and reads the attributes there. Stops at a line such as
   * "Status: accepted", which was meant as a field. Returns the next line to read.
   */
  #header(from: number, to: number, nesting: AsciiDocNesting): number {
    let line = from;
    for (let skipped = 0; line < to && !this.#lines.isBlank(line); ) {
      const written = this.#unindented(line);
      const isByline = skipped < 2 && !/^[^,]*[:：]|^[=*[-]/.test(written);
      const next = BLOCK_ATTRIBUTES.test(written) ? undefined : this.#nonBlockLine(line, to, nesting);
      if (!next && !isByline) break;
      skipped += Number(!next);
      line = next ?? line + 1;
    }
    return line;
  }

  #delimited(line: number, to: number, nesting: AsciiDocNesting): number {
    const lines = this.#lines;
    const delimiter = lines.text(line).replace(/^```.*/, '```');
    const last = lines.find(line + 1, to, (next) => lines.text(next) === delimiter && !lines.indent(next));
    const span = lines.span(line, Math.min(to, last + 1));
    const inner = { ...nesting, outerEnd: nesting.outerEnd ?? span.end, depth: nesting.depth + 1 };
    const style = this.#style;
    if (delimiter[0] === '/' || HIDDEN_STYLE.test(style)) return last + 1;
    if (/^[|,:!]/.test(delimiter)) {
      const rows = last > line + 1 ? tableRows(this.#text, lines.span(line + 1, last), delimiter.charAt(0), style) : [];
      this.#add('paragraph', span, inner, { rows });
    } else if (/^(?:[-.+]{4}|`)/.test(delimiter) || VERBATIM_STYLE.test(style) || inner.depth > LIMITS.nesting) {
      this.#add('code', span, inner);
    } else {
      const lists = this.#lists;
      [this.#style, this.#lists, this.#isAttached] = ['', [], false];
      this.#body(line + 1, last, {
        ...inner,
        isBoxed: nesting.isBoxed || this.#hasCaption,
        quotes: nesting.quotes + Number(delimiter[0] === '_'),
      });
      this.#lists = lists;
    }
    return last + 1;
  }

  /**
   * Reads a block macro. Included files are never opened. An include of a numbered AsciiDoc file counts as a list item
   * with a link, since a page that includes records is their index.
   */
  #macro(line: number, [written, name, target = '']: RegExpExecArray, nesting: AsciiDocNesting): number {
    const span = this.#lines.span(line);
    const whole = { start: 0, end: span.end - span.start };
    const label = { start: written.indexOf('::') + 2, end: written.indexOf('[') };
    if (name === 'include' && NUMBERED_ASCIIDOC_FILE.test(target))
      this.#add('paragraph', span, nesting, {
        items: 1,
        marks: [{ kind: 'link', ...whole, url: target, label, defined: false }],
      });
    else if (name === 'include' || name === 'image')
      this.#add('paragraph', span, nesting, { marks: [{ kind: 'hidden', ...whole }] });
    else if (name !== 'toc') this.#add('code', span, nesting);
    return line + 1;
  }
}

export function scanAsciiDoc(text: string, from = 0): AsciiDocStructure {
  return new AsciiDocScanner(text, from).found;
}
