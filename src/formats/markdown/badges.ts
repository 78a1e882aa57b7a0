import type { Badge } from '../format.js';
import type { Inline } from '../inline.js';

const STATUS_BADGE = /\/badge\/status-([a-z]+)/di;
const BADGE_TEXT = /^\s*\[?!\[(?:status:? )?([a-z]+)\]/di;
const IMAGE = String.raw`!\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\])|<img\b[^<>]*>`;
const URL_START = '(?:://|/badge/)';
const LEADING_IMAGE = new RegExp(String.raw`^\s*(?:<a\b[^<>]*>|\[)?(?:${IMAGE})`, 'i');

export function badgeIn({ start, text, visible, links: [link] }: Inline): Badge | undefined {
  const image = visible.trim() ? (LEADING_IMAGE.exec(text.slice(0, 2000))?.[0] ?? '') : text;
  const inAddress = STATUS_BADGE.exec(image);
  const [from, to = 0] = (inAddress ?? BADGE_TEXT.exec(image))?.indices?.[1] ?? [];
  if (from === undefined) return undefined;
  const word = { start: start + from, end: start + to };
  const isDrawnFromAddress = new RegExp(String.raw`${URL_START}\S*${image.slice(from, to)}`, 'i').test(image);
  const isLinked = link && link.start < word.start;
  const span = { start: isLinked ? link.label.start : start, end: start + image.length };
  return { image: span, end: isLinked ? link.end : span.end, word, saysStatus: inAddress !== null, isDrawnFromAddress };
}
