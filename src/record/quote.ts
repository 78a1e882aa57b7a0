import type { ReadableBlock } from '../formats/readable.js';

/** A stretch of a record in its own words. */
export interface Quote {
  blocks: ReadableBlock[];
  /** The record goes on where the quote ends. */
  isCut?: true;
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|cf|etc|z\. ?B|\d))[.!?]["'”)]*(?=\s)|[。！？]/g;

/** The opening of a paragraph: whole sentences if any fits, and else whole words. */
function openingOf(text: string, length: number): string {
  const start = text.slice(0, length + 1);
  const stop = [...start.matchAll(SENTENCE_END)].findLast(({ 0: mark, index }) => index + mark.length <= length);
  const space = start.lastIndexOf(' ');
  const end = stop ? stop.index + stop[0].length : space > length / 2 ? space : length;
  return text.slice(0, end).replace(/[\ud800-\udbff]$/, '');
}

/** At most `length` characters of it. It never ends on a heading, and is cut inside a paragraph only if much room is left. */
export function shortened({ blocks, isCut }: Quote, length: number): Quote {
  const kept: ReadableBlock[] = [];
  let room = length;
  for (const block of blocks) {
    if (block.text.length <= room) {
      kept.push(block);
      room -= block.text.length;
      continue;
    }
    const isBare = kept.every(({ kind }) => kind === 'heading');
    if (isBare || (block.kind === 'paragraph' && room > length / 2)) {
      const opening =
        block.kind === 'code' ? block.text.slice(0, room).replace(/\n.*$/, '') : openingOf(block.text, room);
      if (opening) kept.push({ ...block, text: opening });
    }
    while (kept.length > 1 && kept.at(-1)?.kind === 'heading') kept.pop();
    return { blocks: kept, isCut: true };
  }
  return { blocks, ...(isCut && { isCut }) };
}

type Show = (block: ReadableBlock) => string;

const plainly: Show = ({ kind, text }) => (kind === 'code' ? text.replace(/^(?=.)/gm, '    ') : text);

/** With an empty line between paragraphs, and none between the items of a list or the rows of a table. */
export function quoteText({ blocks }: Quote, show: Show = plainly): string {
  const outermost = blocks.reduce((least, { depth = Infinity }) => Math.min(least, depth), Infinity);
  return blocks
    .map((block, index) => {
      const { kind, depth, bullet } = block;
      const before = blocks[index - 1];
      const isTight = (bullet && before?.depth) || (kind === 'row' && before?.kind === 'row');
      const lead = depth ? '   '.repeat(Math.min(depth - outermost, 5)) + (bullet ? `${bullet} ` : '   ') : '';
      return `${before ? (isTight ? '\n' : '\n\n') : ''}${index || bullet ? lead : ''}${show(block)}`;
    })
    .join('');
}
