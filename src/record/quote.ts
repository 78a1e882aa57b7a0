import { squeeze } from '../base/prose.js';
import type { ReadableBlock } from '../formats/readable.js';

/** A part of a record's text, quoted word for word. */
export interface Quote {
  blocks: ReadableBlock[];
  /** True if the quote was shortened, so the record has more text after it. */
  isCut?: true;
}

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|cf|etc|incl|approx|resp|bzw|ggf|Inc|No|Fig|[a-zA-Z]\. ?[a-zA-Z]|\d))[.!?]["'”)]*(?=\s)|[。！？]/g;

export function sentencesOf(text: string): string[] {
  const ends = Array.from(text.matchAll(SENTENCE_END), ({ 0: mark, index }) => index + mark.length);
  return [0, ...ends].map((start, order) => text.slice(start, ends[order]).trim()).filter(Boolean);
}

/**
 * The first sentence of a quote may be this many times too long, because a cut sentence may seem to say the opposite.
 */
const FIRST_SENTENCE_FACTOR = 3;

/**
 * Returns as many whole sentences, or lines of code, as fit in `room` characters. If none fits and `isNeeded` is true,
 * returns the first one, or only its first words if it is far too long.
 */
function openingOf({ kind, text }: ReadableBlock, room: number, isNeeded: boolean): string {
  const start = text.slice(0, room * FIRST_SENTENCE_FACTOR + 1);
  const stops = kind === 'code' ? start.matchAll(/(?=\n)/g) : start.matchAll(SENTENCE_END);
  const ends = [
    ...Array.from(stops, ({ 0: mark, index }) => index + mark.length),
    ...(start === text ? [text.length] : []),
  ];
  const end = ends.findLast((one) => one <= room) ?? (isNeeded ? ends[0] : 0);
  return end === undefined ? text.slice(0, room).replace(/ \S{0,30}$|[\ud800-\udbff]$/, '') : text.slice(0, end);
}

const introducesNext = ({ kind, text }: ReadableBlock): boolean => kind === 'heading' || /[:：]$/.test(text);

/**
 * Shortens a quote to about `length` characters. The result does not end with a heading or with a line that ends in a
 * colon.
 */
export function shortenQuote({ blocks, isCut }: Quote, length: number): Quote {
  const kept: ReadableBlock[] = [];
  let room = length;
  for (const [index, block] of blocks.entries()) {
    if (block.text.length <= room) {
      kept.push(block);
      room -= block.text.length;
      continue;
    }
    const isNeeded = kept.every(introducesNext);
    const mayCut = isNeeded || (block.kind === 'paragraph' && room > length / 2);
    const text = mayCut ? openingOf(block, Math.max(room, length >> 1), isNeeded) : '';
    if (text) kept.push({ ...block, text });
    if (text === block.text && index === blocks.length - 1) break;
    return { blocks: kept.slice(0, kept.findLastIndex((one) => !introducesNext(one)) + 1 || undefined), isCut: true };
  }
  return { blocks: kept, ...(isCut && { isCut }) };
}

type Show = (block: ReadableBlock) => string;

const asPlainText: Show = ({ kind, text }) => (kind === 'code' ? text.replace(/^(?=.)/gm, '    ') : text);

/** Formats a quote as plain text, with a blank line between paragraphs but not between list items or table rows. */
export function quoteText({ blocks }: Quote, show: Show = asPlainText): string {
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
