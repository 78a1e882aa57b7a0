import { countWhile } from '../base/collections.js';
import { dedented } from './lines.js';
import type { LeafBlock, Outline, Passage, Section } from './outline.js';
import { readableText } from './readable-text.js';

// Converts a document to blocks of plain text, as a reader sees them.

export interface ReadableBlock {
  kind: 'heading' | 'paragraph' | 'row' | 'code';
  /** For prose, one line with backticks around inline code. For a code block, its lines. */
  text: string;
  /** The list nesting depth, and the bullet or number if this block starts a list item. */
  depth?: number;
  bullet?: string;
}

export interface PlacedBlock extends ReadableBlock {
  start: number;
  /** Undefined for a block above the first section. */
  section: Section | undefined;
  passage?: Passage;
}

const CODE_DELIMITER_LINE = /^\s*(?:`{3,}.*|~{3,}.*|([-.+])\1{3,}|\.\. [\w:-]+::.*)\s*$/;
const BULLET = /(?:^|[\s>])(?:(\d{1,9}[.)])|[-*+•.]{1,5}|#\.)[ \t]+$/;

function codeOf(text: string, { start, end, quotes }: LeafBlock): string {
  const indent = ' '.repeat(start - (text.lastIndexOf('\n', start - 1) + 1));
  const written = (indent + text.slice(start, end)).split(/\r?\n/);
  const lines = written
    .map((line) => (quotes ? line.replace(/^[ \t]*>[ \t>]*?(?= ?[^>]|$)/, (marks) => ' '.repeat(marks.length)) : line))
    .filter((line, index) => (index > 0 && index < written.length - 1) || !CODE_DELIMITER_LINE.test(line));
  return dedented(lines);
}

function blockOf(text: string, passage: Passage): ReadableBlock {
  const { kind, whole, row, listDepth: depth } = passage;
  if (row) return { kind: 'row', text: row.map(readableText).join(' | ') };
  if (kind === 'heading') return { kind, text: readableText(whole) };
  const bullet = depth ? BULLET.exec(text.slice(Math.max(0, whole.start - 16), whole.start)) : null;
  return {
    kind: 'paragraph',
    // In reStructuredText, a final `::` introduces a code block and is shown as one colon.
    text: readableText(whole).replace(/ ?::$/, ':'),
    ...(depth && { depth }),
    ...(bullet && { bullet: bullet[1] ?? '-' }),
  };
}

/** Returns the document's visible blocks in file order, without the title and the front matter. */
export function readableBlocks({ source: { text }, passages, blocks, sections }: Outline): PlacedBlock[] {
  const shown = passages.filter(
    ({ kind, row, markedAs }, index) =>
      kind !== 'front-matter' &&
      kind !== 'title' &&
      markedAs !== 'hidden' &&
      !(row && row === passages[index - 1]?.row),
  );
  const prose = shown.map((passage): PlacedBlock => {
    const section = passage.section.name ? passage.section : undefined;
    return Object.assign(blockOf(text, passage), { start: passage.whole.start, section, passage });
  });
  const code = blocks
    .filter(({ kind, isUnshown }) => kind === 'code' && !isUnshown)
    .map((block): PlacedBlock => {
      const section = sections[countWhile(sections, ({ content }) => content.start <= block.start) - 1];
      return { kind: 'code', text: codeOf(text, block), start: block.start, section };
    });
  return [...prose, ...code].filter((block) => /[\p{L}\p{N}]/u.test(block.text)).sort((a, b) => a.start - b.start);
}
