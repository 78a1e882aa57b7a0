import { squeeze } from '../base/prose.js';
import type { ReadableBlock } from '../formats/readable.js';

/** A stretch of a record in its own words. */
export interface Quote {
  blocks: ReadableBlock[];
  /** The record goes on where the quote ends. */
  isCut?: true;
}

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|cf|etc|incl|approx|resp|bzw|ggf|Inc|No|Fig|[a-zA-Z]\. ?[a-zA-Z]|\d))[.!?]["'”)]*(?=\s)|[。！？]/g;

export function sentencesOf(text: string): string[] {
  const ends = Array.from(text.matchAll(SENTENCE_END), ({ 0: mark, index }) => index + mark.length);
  return [0, ...ends].map((start, order) => text.slice(start, ends[order]).trim()).filter(Boolean);
}

/** A sentence that is cut may say the opposite, so the first may take this many times the room. */
const OVERRUN = 3;

/** Whole sentences or lines. If none fits and one is needed, the first, or else its first words. */
function openingOf({ kind, text }: ReadableBlock, room: number, isNeeded: boolean): string {
  const start = text.slice(0, room * OVERRUN + 1);
  const stops = kind === 'code' ? start.matchAll(/(?=\n)/g) : start.matchAll(SENTENCE_END);
  const ends = [
    ...Array.from(stops, ({ 0: mark, index }) => index + mark.length),
    ...(start === text ? [text.length] : []),
  ];
  const end = ends.findLast((one) => one <= room) ?? (isNeeded ? ends[0] : 0);
  return end === undefined ? text.slice(0, room).replace(/ \S{0,30}$|[\ud800-\udbff]$/, '') : text.slice(0, end);
}

const leadsIn = ({ kind, text }: ReadableBlock): boolean => kind === 'heading' || /[:：]$/.test(text);

/** About `length` characters of it. It does not end on a heading, or on the words that lead into a list. */
export function shortened({ blocks, isCut }: Quote, length: number): Quote {
  const kept: ReadableBlock[] = [];
  let room = length;
  for (const [index, block] of blocks.entries()) {
    if (block.text.length <= room) {
      kept.push(block);
      room -= block.text.length;
      continue;
    }
    const isNeeded = kept.every(leadsIn);
    const mayCut = isNeeded || (block.kind === 'paragraph' && room > length / 2);
    const text = mayCut ? openingOf(block, Math.max(room, length >> 1), isNeeded) : '';
    if (text) kept.push({ ...block, text });
    if (text === block.text && index === blocks.length - 1) break;
    return { blocks: kept.slice(0, kept.findLastIndex((one) => !leadsIn(one)) + 1 || undefined), isCut: true };
  }
  return { blocks: kept, ...(isCut && { isCut }) };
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

export function onOneLine({ blocks, isCut }: Quote): string {
  const joint = (before: ReadableBlock | undefined): string =>
    !before ? '' : /[.!?:;。：]$/.test(before.text) ? ' ' : ' — ';
  return blocks.map(({ text }, index) => joint(blocks[index - 1]) + squeeze(text)).join('') + (isCut ? ' …' : '');
}
