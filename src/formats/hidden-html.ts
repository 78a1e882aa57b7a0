import { addTo } from '../base/collections.js';
import { matchAt } from '../base/patterns.js';
import type { Span } from '../base/spans.js';
import { closer, type Hider, type Searched } from './hidden.js';

// The HTML that a browser does not show, in any markup.

const nextBlankLine = closer(/(?=\n[ \t\r]*\n)|$/g);
const opensLine = (text: string, offset: number): boolean =>
  /(?:^|\n)[ \t>]{0,40}$/.test(text.slice(Math.max(0, offset - 41), offset));

/** One that opens inside a sentence is plain text, unless it closes in the same paragraph. */
function comment(opening: string, closing: RegExp): Hider {
  const close = closer(closing);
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
const EMPTY_ELEMENT = /^<(?:img|input|br|hr|source|embed)\b|\/>$/i;

export function isHidingTag(tag: string): boolean {
  const classes = CLASSES.exec(tag)?.slice(1).join('') ?? '';
  return (
    /^<template[\s>]/i.test(tag) ||
    HIDING_STYLE.test(tag) ||
    (HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes)) ||
    HIDING_ATTRIBUTE.test(tag.replace(QUOTED, ''))
  );
}

const BLOCK = /^(?:p|li|d[dtl]|t[dhr]|t(?:head|body|foot)|div|section|aside|details|table|[uo]l|blockquote|pre|h\d)$/;
/** The elements that need no end tag, with the start tags that end them. */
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
const ELEMENT_ENDS = new WeakMap<Searched, Map<number, number>>();

/** Where each element ends, by its start. One pass, however many are hidden. */
function elementEnds(searched: Searched): Map<number, number> {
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

function hiddenElementEnd(searched: Searched, { start, end }: Span): number | undefined {
  const tag = searched.text.slice(start, end);
  if (!isHidingTag(tag)) return undefined;
  if (EMPTY_ELEMENT.test(tag)) return end;
  const closed = elementEnds(searched).get(start);
  if (closed) return closed;
  const name = /[\w.-]+/.exec(tag)?.[0].toLowerCase() ?? '';
  if (ENDED_BY.has(name)) return nextBlankLine(searched, end);
  if (name === 'span') return searched.inlineEnd?.(start) ?? searched.text.length;
  // With no end tag, any other name is a word in angle brackets.
  return BLOCK.test(name) ? searched.text.length : undefined;
}

export const HTML_HIDERS: readonly Hider[] = [
  COMMENT,
  comment(String.raw`<\?(?=[a-z])`, /\?>/g),
  comment(String.raw`<!\[CDATA\[`, /\]\]>/g),
  { opening: String.raw`<[a-z][\w.-]{0,60}(?:\s${ATTRIBUTE})?>`, end: hiddenElementEnd },
];

const CDATA_OR_COMMENT = /(<!\[CDATA\[[\s\S]*?(?:\]\]>|$))|<!--[\s\S]*?(?:-->|$)/g;

/** For an SVG. Latin-1 keeps every other byte as it is. */
export const withoutXmlComments = (drawing: Buffer): Buffer =>
  Buffer.from(drawing.toString('latin1').replace(CDATA_OR_COMMENT, '$1'), 'latin1');
