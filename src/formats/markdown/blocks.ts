import { LIMITS } from '../../base/limits.js';
import { normalizeLabel, unescaped } from '../marks.js';
import type { BlockStructure, LeafBlock } from '../outline.js';
import { type HtmlEnd, htmlBlockEnd } from './html-blocks.js';

/** A block quote, or a list item whose content is indented by `width`. */
interface Container {
  width: number | 'quote';
  empty: boolean;
}

interface OpenLeaf {
  block: LeafBlock;
  fence?: string;
  htmlEnd?: HtmlEnd;
}

const DEFINITION =
  /\[((?:[^[\]\\]|\\.){1,999})\]:\s*(?:<([^<>\n]*)>|([^\s<]\S*))(?:\s+(?:"[^"]{0,999}"|'[^']{0,999}'|\([^()]{0,999}\)))?[ \t\r]*(?:\n[\s>]*|$)/y;
const LIST_MARKER = /^(?:[-+*]|(\d{1,9})[.)])(?=[ \t]|$)/;
const MAY_OPEN_BLOCK = new Set('-+*#`~<>=_0123456789');

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 13 || code === 9;

function isThematicBreak(line: string): boolean {
  return (
    line[0] === line[line.length - 1] &&
    /^(?:-[ \t]*-[ \t]*-[- \t]*|\*[ \t]*\*[ \t]*\*[* \t]*|_[ \t]*_[ \t]*_[_ \t]*)$/.test(line)
  );
}

/**
 * Finds CommonMark's blocks in one pass over the lines. Tests compare the result with remark's. The members are
 * `private` and not `#private`, which V8 accesses several times slower in a short run.
 */
class BlockScanner {
  private readonly found: BlockStructure = { blocks: [], definitions: [] };
  private readonly text: string;
  private readonly containers: Container[] = [];
  private leaf: OpenLeaf | undefined;
  /** The offset of the next non-space character, its column, and the column where the open containers' markers end. */
  private at = 0;
  private column = 0;
  private margin = 0;
  private lineEnd = 0;
  /** How many of the open containers this line continues. */
  private continued = 0;

  constructor(text: string) {
    this.text = text;
  }

  scan(from: number): BlockStructure {
    const text = this.text;
    for (let start = from; start < text.length; ) {
      const newline = text.indexOf('\n', start);
      const next = newline < 0 ? text.length : newline + 1;
      this.lineEnd = next;
      while (this.lineEnd > start && isSpace(text.charCodeAt(this.lineEnd - 1))) this.lineEnd--;
      this.at = start;
      this.column = 0;
      this.margin = 0;
      this.advance(0);
      this.continueContainers();
      if (!this.continueVerbatim()) this.openBlocks();
      start = next;
    }
    this.closeLeaf();
    return this.found;
  }

  private get blank(): boolean {
    return this.at >= this.lineEnd;
  }

  private get indent(): number {
    return this.column - this.margin;
  }

  private get rest(): string {
    return this.text.slice(this.at, this.lineEnd);
  }

  private advance(characters: number): void {
    this.at += characters;
    this.column += characters;
    for (; this.at < this.lineEnd; this.at++) {
      const char = this.text[this.at];
      if (char === ' ') this.column++;
      else if (char === '\t') this.column += 4 - (this.column % 4);
      else break;
    }
  }

  private takeQuoteMarker(): boolean {
    if (this.blank || this.indent > 3 || this.text[this.at] !== '>') return false;
    const after = this.column + 1;
    this.advance(1);
    this.margin = Math.min(after + 1, this.column);
    return true;
  }

  private continueContainers(): void {
    this.continued = 0;
    for (const container of this.containers) {
      if (container.width === 'quote') {
        if (!this.takeQuoteMarker()) return;
      } else if (this.blank) {
        if (container.empty) return;
      } else if (this.indent >= container.width) {
        this.margin += container.width;
        container.empty = false;
      } else return;
      this.continued++;
    }
  }

  /** Adds the line to the open code or HTML block, if it belongs there. Returns true if it did. */
  private continueVerbatim(): boolean {
    const leaf = this.leaf;
    if (!leaf || leaf.block.kind === 'paragraph') return false;
    const indentedCodeEnds = !leaf.fence && !leaf.htmlEnd && !this.blank && this.indent < 4;
    if (this.continued < this.containers.length || indentedCodeEnds || (leaf.htmlEnd === 'blank-line' && this.blank)) {
      this.closeLeaf();
      return false;
    }
    if (this.blank) return true;
    leaf.block.end = this.lineEnd;
    const rest = this.rest;
    const fenceEnds = leaf.fence && this.indent < 4 && rest.startsWith(leaf.fence) && /^(?:`+|~+)$/.test(rest);
    if (fenceEnds || (leaf.htmlEnd instanceof RegExp && leaf.htmlEnd.test(rest))) this.closeLeaf();
    return true;
  }

  private openBlocks(): void {
    while (!this.blank && this.indent < 4 && MAY_OPEN_BLOCK.has(this.text.charAt(this.at))) {
      if (this.openLeaf(this.rest)) return;
      if (this.continued >= LIMITS.nesting || !this.openContainer()) break;
    }
    if (this.blank) this.closeUncontinued();
    else if (this.leaf) this.leaf.block.end = this.lineEnd;
    else this.begin(this.indent < 4 ? 'paragraph' : 'code');
  }

  private get interruptsParagraph(): boolean {
    return this.leaf !== undefined && this.continued === this.containers.length;
  }

  private openLeaf(line: string): boolean {
    const heading = line[0] === '#' && /^(#{1,6})(?:[ \t]+|$)/.exec(line);
    if (heading) {
      const { block } = this.begin('heading');
      block.level = heading[1]?.length ?? 1;
      block.start += heading[0].length;
      let textEnd = line.length;
      while (line[textEnd - 1] === '#') textEnd--;
      if (textEnd === 0 || /[ \t]/.test(line.charAt(textEnd - 1))) {
        block.end = Math.max(block.start, this.at + line.slice(0, textEnd).trimEnd().length);
      }
      this.closeLeaf();
      return true;
    }
    const fence = (line[0] === '`' || line[0] === '~') && /^(?:`{3,}(?!`)(?=[^`]*$)|~{3,})/.exec(line);
    if (fence) {
      this.begin('code').fence = fence[0];
      return true;
    }
    const htmlEnd = line[0] === '<' ? htmlBlockEnd(line, this.leaf !== undefined) : undefined;
    if (htmlEnd) {
      this.begin('html').htmlEnd = htmlEnd;
      if (htmlEnd instanceof RegExp && htmlEnd.test(line)) this.closeLeaf();
      return true;
    }
    if (this.interruptsParagraph && /^(?:=+|-+)$/.test(line)) {
      const underlined = this.closeLeaf();
      if (underlined) {
        underlined.kind = 'heading';
        underlined.level = line[0] === '=' ? 1 : 2;
        return true;
      }
    }
    if (!isThematicBreak(line)) return false;
    this.closeUncontinued();
    return true;
  }

  private openContainer(): boolean {
    if (this.takeQuoteMarker()) return this.enter({ width: 'quote', empty: false });
    const rest = this.rest;
    const marker = LIST_MARKER.exec(rest);
    if (!marker) return false;
    const empty = marker[0].length === rest.length;
    if (this.interruptsParagraph && (empty || (marker[1] !== undefined && marker[1] !== '1'))) return false;
    const afterMarker = this.column + marker[0].length;
    this.advance(marker[0].length);
    const content = empty || this.column - afterMarker > 4 ? afterMarker + 1 : this.column;
    const width = content - this.margin;
    this.margin = content;
    return this.enter({ width, empty });
  }

  private enter(container: Container): true {
    this.closeUncontinued();
    this.continued = this.containers.push(container);
    return true;
  }

  private begin(kind: LeafBlock['kind']): OpenLeaf {
    this.closeUncontinued();
    let quotes = 0;
    for (const container of this.containers) if (container.width === 'quote') quotes++;
    const items = this.containers.length - quotes;
    this.leaf = { block: { kind, start: this.at, end: this.lineEnd, level: 0, quotes, items } };
    return this.leaf;
  }

  private closeUncontinued(): void {
    this.closeLeaf();
    while (this.containers.length > this.continued) this.containers.pop();
  }

  /** Closes the open block and returns it. Undefined if there is none, or it contained only link definitions. */
  private closeLeaf(): LeafBlock | undefined {
    const block = this.leaf?.block;
    this.leaf = undefined;
    if (!block) return undefined;
    if (block.kind === 'paragraph' && this.text[block.start] === '[') {
      this.takeDefinitions(block);
      if (block.start >= block.end) return undefined;
    }
    this.found.blocks.push(block);
    return block;
  }

  private takeDefinitions(paragraph: LeafBlock): void {
    const { start } = paragraph;
    const text = this.text.slice(start, paragraph.end);
    DEFINITION.lastIndex = 0;
    for (let found = DEFINITION.exec(text); found?.[1]?.trim(); found = DEFINITION.exec(text)) {
      const url = unescaped(found[2] ?? found[3] ?? '').replaceAll('&amp;', '&');
      const end = paragraph.start + found[0].trimEnd().length;
      this.found.definitions.push({ start: paragraph.start, end, label: normalizeLabel(found[1]), url });
      paragraph.start = start + DEFINITION.lastIndex;
    }
  }
}

/** The blocks of `text`, from the offset `from` on. */
export function scanBlocks(text: string, from: number): BlockStructure {
  return new BlockScanner(text).scan(from);
}
