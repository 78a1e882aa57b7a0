import { squeeze } from '../../base/text.js';
import type { Span } from '../adr.js';
import type { Mark } from './syntax.js';

export interface InlineLink extends Span {
  url: string;
  label: Span;
  /** Its destination stands in a definition elsewhere. */
  defined: boolean;
}

/** A stretch of a file. `text` and `visible` have the same length, and `links` use the file's offsets. */
export interface Inline {
  start: number;
  /** As written. */
  text: string;
  /** Code and links are filled with `CODE` and `LINK`. Comments, tags, images and struck text are spaces. */
  visible: string;
  links: InlineLink[];
}

export const CODE = '\ue000';
export const LINK = '\ue001';

const BARE_URL = /\bhttps?:\/\/[^\s<>()[\]|"*\ue000\ue001]*[^\s<>()[\]|"*\ue000\ue001.,;:!?'_~]/gi;
const STRUCK = /~~[^~]{1,2000}~~/g;
const HTML_ELEMENT = /<!--|<(\/?)([a-z][a-z\d]*)\b([^<>]{0,2000})>/gi;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

function fill(text: string, marks: readonly Mark[]): string {
  let visible = '';
  for (const { kind, start, end } of marks) {
    const filler =
      kind === 'hidden' ? blank(text.slice(start, end)) : (kind === 'code' ? CODE : LINK).repeat(end - start);
    visible += text.slice(visible.length, start) + filler;
  }
  return visible + text.slice(visible.length);
}

/** Comments and tags, and the elements that Markdown leaves to the browser: `a`, `code`, `pre` and `del`. */
export function htmlMarks(text: string, isMarkup: (offset: number) => boolean = () => true): Mark[] {
  const marks: Mark[] = [];
  const lowerCase = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
  const unclosed = new Set<string>();
  HTML_ELEMENT.lastIndex = 0;
  for (let found = HTML_ELEMENT.exec(text); found; found = HTML_ELEMENT.exec(text)) {
    const { index: start } = found;
    if (!isMarkup(start)) continue;
    const tag = found[2]?.toLowerCase();
    const opened = start + found[0].length;
    const url = tag === 'a' ? /\bhref\s*=\s*["']([^"']*)/i.exec(found[3] ?? '')?.[1] : undefined;
    const encloses = !tag || (!found[1] && (url !== undefined || /^(?:code|pre|script|style|del|s|strike)$/.test(tag)));
    const closer = tag ? `</${tag}>` : '-->';
    const close = encloses && !unclosed.has(closer) ? lowerCase.indexOf(closer, opened) : -1;
    if (encloses && close < 0) unclosed.add(closer);
    const end = close >= 0 ? close + closer.length : tag ? opened : text.length;
    if (close >= 0 && url !== undefined) {
      marks.push({ kind: 'link', start, end, url, label: { start: opened, end: close }, defined: false });
    } else marks.push({ kind: close >= 0 && (tag === 'code' || tag === 'pre') ? 'code' : 'hidden', start, end });
    HTML_ELEMENT.lastIndex = end;
  }
  return marks;
}

/** Joins two lists of marks, dropping those that an earlier one covers. */
export function mergeMarks(first: readonly Mark[], second: readonly Mark[]): Mark[] {
  let covered = 0;
  return [...first, ...second]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((mark) => {
      if (mark.start < covered) return false;
      covered = mark.end;
      return true;
    });
}

export function toInline(start: number, text: string, markdownMarks: readonly Mark[]): Inline {
  let marks = markdownMarks;
  if (marks.length && text.includes('</')) {
    const tags = new Set(marks.filter((mark) => mark.kind === 'hidden').map((mark) => mark.start));
    marks = mergeMarks(marks, htmlMarks(text, tags.has.bind(tags)));
  }
  let visible = marks.length ? fill(text, marks) : text;
  if (visible.includes('://')) {
    const urls = [...visible.matchAll(BARE_URL)].map(({ 0: url, index }): Mark => {
      const span = { start: index, end: index + url.length };
      return { kind: 'link', ...span, url, label: span, defined: false };
    });
    marks = mergeMarks(marks, urls);
    visible = fill(text, marks);
  }
  if (visible.includes('~~')) visible = visible.replace(STRUCK, blank);
  const links: InlineLink[] = [];
  for (const mark of marks) {
    if (mark.kind !== 'link') continue;
    const label = { start: start + mark.label.start, end: start + mark.label.end };
    links.push({ start: start + mark.start, end: start + mark.end, url: mark.url, label, defined: mark.defined });
  }
  return { start, text, visible, links };
}

/** The index of the first link that starts at or after this offset of the file. */
function firstLinkFrom(links: readonly InlineLink[], offset: number): number {
  let low = 0;
  let high = links.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((links[middle]?.start ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function linkAt(inline: Inline, offset: number): InlineLink | undefined {
  const link = inline.links[firstLinkFrom(inline.links, offset)];
  return link?.start === offset ? link : undefined;
}

/** `from` and `to` count from the start of the stretch. */
export function sliceInline(inline: Inline, from: number, to: number = inline.text.length): Inline {
  const start = inline.start + from;
  const links = inline.links.slice(firstLinkFrom(inline.links, start), firstLinkFrom(inline.links, inline.start + to));
  return { start, text: inline.text.slice(from, to), visible: inline.visible.slice(from, to), links };
}

export function labelOf(inline: Inline, link: InlineLink): string {
  return inline.text.slice(link.label.start - inline.start, link.label.end - inline.start);
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', ndash: '–', mdash: '—' };

function withoutEmphasis(text: string): string {
  if (!/[*_\\&]/.test(text)) return text;
  return text
    .replace(/(?<![\\\p{L}\p{N}*_])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,300}?)(?<=[^\s\\])\1(?![\p{L}\p{N}])/gsu, '$2')
    .replace(/\\([!-/:-@[-`{-~])|&(amp|lt|gt|quot|nbsp|ndash|mdash);/g, (_, char, name) => char ?? ENTITIES[name]);
}

/** What a reader sees, on one line. Long stretches are cut, since this is for titles and excerpts. */
export function plainText(inline: Inline): string {
  const literals: string[] = [];
  const seen = inline.visible.slice(0, 3000).replace(/\ue000+|\ue001+/g, (run, at: number) => {
    const from = inline.start + at;
    const shown =
      run[0] === CODE
        ? inline.text.slice(at, at + run.length).replace(/^`+|`+$|<\/?code>/g, '')
        : inline.links
            .slice(firstLinkFrom(inline.links, from), firstLinkFrom(inline.links, from + run.length))
            .map((link) => withoutEmphasis(labelOf(inline, link).slice(0, 500)).replaceAll('`', ''))
            .join(' ');
    literals.push(shown);
    return CODE;
  });
  const plain = withoutEmphasis(seen);
  return squeeze(literals.length ? plain.replace(/\ue000/g, () => literals.shift() ?? '') : plain);
}
