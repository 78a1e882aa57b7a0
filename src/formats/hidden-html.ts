import { addTo } from '../base/collections.js';
import { matchAt } from '../base/patterns.js';
import type { Span } from '../base/spans.js';
import { closingFinder, type Hider, type SearchedMarkup } from './hidden.js';

// Finds HTML that a browser does not display, such as comments and hidden elements. All markups use this.

const nextBlankLine = closingFinder(/(?=\n[ \t\r]*\n)|$/g);
const opensLine = (text: string, offset: number): boolean =>
  /(?:^|\n)[ \t>]{0,40}$/.test(text.slice(Math.max(0, offset - 41), offset));

/**
 * Makes a `Hider` for one kind of HTML comment. A comment that opens in the middle of a line is ordinary text, unless
 * it closes in the same paragraph.
 */
function comment(opening: string, closing: RegExp): Hider {
  const close = closingFinder(closing);
  return {
    opening,
    end(searched, { start }) {
      const end = close(searched, start + 2);
      if (opensLine(searched.text, start)) return end ?? (opening === '<!--' ? searched.text.length : undefined);
      const limit = searched.inlineEnd?.(start);
      return end && limit && end > Math.min(limit, nextBlankLine(searched, start) ?? limit) ? undefined : end;
    },
  };
}

const COMMENT = comment('<!--', /--!?>/g);

const ATTRIBUTE = `(?:"[^"]{0,2000}"|'[^']{0,2000}'|[^<>"']){0,2000}`;
const HIDING_STYLE = /\sstyle\s*=[^<>]{0,2000}?(?:display\s*:\s*["']?none|visibility\s*:\s*["']?(?:hidden|collapse))/i;
const CLASSES = /\sclass(?:name)?\s*=\s*(?:"([^"]*)|'([^']*)|([\w-]+))/i;
const HIDING_CLASS = /(?<!\S)(?:hidden|d-none)(?!\S)/;
/** Bootstrap's `d-md-block` and Tailwind's `md:block` show the element on some screens. */
const SHOWING_CLASS = /(?:(?<!\S)d-\w{2,5}-|:)(?:block|inline|flex|grid|table|contents)/;
const HIDING_ATTRIBUTE = /\shidden(?![\w-]|=\{false\})/i;
const QUOTED = /"[^"]*"|'[^']*'/g;
const VOID_ELEMENT = /^<(?:img|input|br|hr|source|embed)\b|\/>$/i;

const TEMPLATE_START_TAG = /^<template[\s>]/i;

export function isHidingTag(tag: string): boolean {
  const classes = CLASSES.exec(tag)?.slice(1).join('') ?? '';
  return (
    TEMPLATE_START_TAG.test(tag) ||
    HIDING_STYLE.test(tag) ||
    (HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes)) ||
    HIDING_ATTRIBUTE.test(tag.replace(QUOTED, ''))
  );
}

const BLOCK = /^(?:p|li|d[dtl]|t[dhr]|t(?:head|body|foot)|div|section|aside|details|table|[uo]l|blockquote|pre|h\d)$/;
/** Maps each element whose end tag is optional to the start tags that implicitly close it. */
const ENDED_BY = new Map(
  Object.entries({
    p: BLOCK,
    li: /^li$/,
    dt: /^d[dt]$/,
    dd: /^d[dt]$/,
    td: /^t(?:[dhr]|body|foot)$/,
    th: /^t(?:[dhr]|body|foot)$/,
    tr: /^t(?:r|body|foot)$/,
    thead: /^t(?:body|foot)$/,
    tbody: /^t(?:body|foot)$/,
  }),
);

const TAG = /<!--|<(\/?)([a-z][\w.-]{0,60})(?:\s{0,9}>|\s(?![^<>]{0,2000}\/>))/gi;
const ELEMENT_ENDS = new WeakMap<SearchedMarkup, Map<number, number>>();

/** Maps the start offset of each element to its end offset. The result is cached, so the text is scanned only once. */
function elementEnds(searched: SearchedMarkup): Map<number, number> {
  const known = ELEMENT_ENDS.get(searched);
  if (known) return known;
  const [ends, open] = [new Map<number, number>(), new Map<string, number[]>()];
  const blocks: string[] = [];
  const endInnermostBlock = (at: number): void => {
    const name = blocks.pop() ?? '';
    const start = open.get(name)?.pop() ?? 0;
    ends.set(start, name === 'p' ? Math.min(at, nextBlankLine(searched, start) ?? at) : at);
  };
  let at = 0;
  for (let tag = matchAt(TAG, searched.text, at); tag; tag = matchAt(TAG, searched.text, at)) {
    const [start, name] = [tag.index, tag[2]?.toLowerCase()];
    at = start + tag[0].length;
    if (searched.isCode(start)) continue;
    if (!name) at = COMMENT.end(searched, { start, end: at }) ?? at;
    else if (!tag[1]) {
      while (ENDED_BY.get(blocks.at(-1) ?? '')?.test(name)) endInnermostBlock(start);
      if (BLOCK.test(name)) blocks.push(name);
      addTo(open, name, start);
    } else if (open.get(name)?.length) {
      if (BLOCK.test(name)) {
        while (blocks.at(-1) !== name) endInnermostBlock(start);
        blocks.pop();
      }
      ends.set(open.get(name)?.pop() ?? -1, at);
    }
  }
  ELEMENT_ENDS.set(searched, ends);
  return ends;
}

function hiddenElementEnd(searched: SearchedMarkup, { start, end }: Span): number | undefined {
  const tag = searched.text.slice(start, end);
  if (!isHidingTag(tag)) return undefined;
  if (VOID_ELEMENT.test(tag)) return end;
  const closed = elementEnds(searched).get(start);
  if (closed) return closed;
  const name = /[\w.-]+/.exec(tag)?.[0].toLowerCase() ?? '';
  if (ENDED_BY.has(name)) return nextBlankLine(searched, end);
  if (name === 'span') return searched.inlineEnd?.(start) ?? searched.text.length;
  // An unclosed block element hides the rest of the text. Any other unclosed tag is just words in angle brackets.
  return BLOCK.test(name) ? searched.text.length : undefined;
}

export const HTML_HIDERS: readonly Hider[] = [
  COMMENT,
  comment(String.raw`<\?(?=[a-z])`, /\?>/g),
  comment(String.raw`<!\[CDATA\[`, /\]\]>/g),
  { opening: String.raw`<[a-z][\w.-]{0,60}(?:\s${ATTRIBUTE})?>`, end: hiddenElementEnd },
];

const CDATA_OR_COMMENT = /(<!\[CDATA\[[\s\S]*?(?:\]\]>|$))|<!--[\s\S]*?(?:-->|$)/g;

/**
 * Removes the comments from an SVG file. Decoding as Latin-1 keeps all other bytes unchanged, whatever the encoding.
 */
export const withoutXmlComments = (drawing: Buffer): Buffer =>
  Buffer.from(drawing.toString('latin1').replace(CDATA_OR_COMMENT, '$1'), 'latin1');
