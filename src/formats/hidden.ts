import { addTo } from '../base/collections.js';
import { matchAt } from '../base/patterns.js';
import { applySplices, type Span } from '../base/spans.js';

// Finding the text that a page does not show, where the markups have it in common.

/** A text that is being searched. No markup counts where it `isCode`. */
export interface Searched {
  text: string;
  isCode(offset: number): boolean;
}

/** One way to hide text. `end` gets the opening as written and where that stands, and gives nothing if it hides nothing. */
export interface Hider {
  /** A pattern with no groups of its own. */
  opening: string;
  end(searched: Searched, opening: Span): number | undefined;
}

/** Gives a function that finds the end of the next match. It remembers a miss, so many openings cost one search. */
function closer(closing: RegExp): (searched: Searched, from: number) => number | undefined {
  const exhausted = new WeakSet<Searched>();
  return (searched, from) => {
    if (exhausted.has(searched)) return undefined;
    if (matchAt(closing, searched.text, from)) return closing.lastIndex;
    exhausted.add(searched);
    return undefined;
  };
}

/** Text from `opening` to the next `closing`, which has the `g` flag. */
export function between(opening: string, closing: RegExp): Hider {
  const close = closer(closing);
  return { opening, end: (searched, { end }) => close(searched, end) };
}

const BLANK_LINE = /(?=\n[ \t\r]*\n)|$/g;
const opensLine = (text: string, offset: number): boolean =>
  /(?:^|\n)[ \t>]{0,40}$/.test(text.slice(Math.max(0, offset - 41), offset));

const ATTRIBUTE = `(?:"[^"]{0,2000}"|'[^']{0,2000}'|[^<>"']){0,2000}`;
const HIDING_STYLE = /\sstyle\s*=[^<>]{0,2000}?(?:display\s*:\s*["']?none|visibility\s*:\s*["']?(?:hidden|collapse))/i;
const HIDING_CLASS = /\sclass(?:name)?\s*=\s*["']?(?:[\w\s-]{0,200}\s)?(?:hidden|d-none)(?![\w-])/i;
const HIDING_ATTRIBUTE = /\shidden(?![\w-]|=\{false\})/i;
const QUOTED = /"[^"]*"|'[^']*'/g;
const EMPTY_ELEMENT = /^<(?:img|input|br|hr|source|embed)\b|\/>$/i;

const NEEDS_NO_END = /^(?:p|li|d[dt]|t[dhr])$/i;
/** With no end tag, any other name is a word in angle brackets. */
const ELEMENT = /^(?:div|span|section|aside|details|table|[uo]l|blockquote)$/i;

const TAG = /<!--[\s\S]{0,2000}?-->|<(\/?)([a-z][\w.-]{0,60})(?:\s{0,9}>|\s(?![^<>]{0,2000}\/>))/gi;
const ELEMENT_ENDS = new WeakMap<Searched, Map<number, number>>();

/** Where each element that has an end tag ends, by its start. One pass, however many are hidden. */
function elementEnds(searched: Searched): Map<number, number> {
  const known = ELEMENT_ENDS.get(searched);
  if (known) return known;
  const [ends, open] = [new Map<number, number>(), new Map<string, number[]>()];
  for (const { 0: tag, 1: closes, 2: name = '', index } of searched.text.matchAll(TAG)) {
    if (!name || searched.isCode(index)) continue;
    if (closes) ends.set(open.get(name.toLowerCase())?.pop() ?? -1, index + tag.length);
    else addTo(open, name.toLowerCase(), index);
  }
  ELEMENT_ENDS.set(searched, ends);
  return ends;
}

function hiddenElementEnd(searched: Searched, { start, end }: Span): number | undefined {
  const tag = searched.text.slice(start, end);
  const name = /[\w.-]+/.exec(tag)?.[0] ?? '';
  const isHidden =
    name.toLowerCase() === 'template' ||
    HIDING_STYLE.test(tag) ||
    HIDING_CLASS.test(tag) ||
    HIDING_ATTRIBUTE.test(tag.replace(QUOTED, ''));
  if (!isHidden) return undefined;
  if (EMPTY_ELEMENT.test(tag)) return end;
  const closed = elementEnds(searched).get(start);
  if (closed || !(ELEMENT.test(name) || NEEDS_NO_END.test(name))) return closed;
  return ELEMENT.test(name) ? searched.text.length : matchAt(BLANK_LINE, searched.text, end)?.index;
}

const closeComment = closer(/--!?>/g);

export const HTML_HIDERS: readonly Hider[] = [
  {
    opening: '<!--',
    end: (searched, { start }) =>
      closeComment(searched, start + 2) ?? (opensLine(searched.text, start) ? searched.text.length : undefined),
  },
  between(String.raw`<\?(?=[a-z])`, /\?>/g),
  between(String.raw`<!\[CDATA\[`, /\]\]>/g),
  { opening: String.raw`<[a-z][\w.-]{0,60}(?:\s${ATTRIBUTE})?>`, end: hiddenElementEnd },
];

/** What these hide, from the offset `from` on. */
export function hiddenBy(hiders: readonly Hider[], searched: Searched, from = 0): Span[] {
  const openings = new RegExp(hiders.map(({ opening }) => `(${opening})`).join('|'), 'gim');
  const spans: Span[] = [];
  for (
    let at = from, found = matchAt(openings, searched.text, at);
    found;
    found = matchAt(openings, searched.text, at)
  ) {
    const opening = { start: found.index, end: found.index + found[0].length };
    const hider = searched.isCode(opening.start) ? undefined : hiders[found.slice(1).findIndex(Boolean)];
    const end = hider?.end(searched, opening);
    if (end !== undefined) spans.push({ start: opening.start, end });
    at = end ?? opening.start + 1;
  }
  return spans;
}

const DIAGRAM_COMMENTS: [language: RegExp, comment: RegExp][] = [
  [/^mermaid$/, /(?<=^[ \t>]{0,99})%%(?!\{).*/gm],
  [/uml$/, /(?<=^[ \t>]{0,99})(?:'.*|\/'[^']{0,5000}'\/)/gm],
  [/^(?:graphviz|dot|structurizr|d2|\w+diag)$/, /(?<=^[ \t>]{0,99})(?:(?:\/\/|#).*|\/\*[^*]{0,5000}\*\/)/gm],
];

/** A diagram is shown as its source, and its picture would not have had the comments. */
export function diagramComments(language: string, text: string, { start, end }: Span): Span[] {
  const comment = DIAGRAM_COMMENTS.find(([name]) => name.test(language))?.[1];
  return Array.from(comment ? text.slice(start, end).matchAll(comment) : [], ({ 0: written, index }) => ({
    start: start + index,
    end: start + index + written.length,
  }));
}

export function withoutSpans(text: string, spans: readonly Span[]): string {
  return applySplices(
    text,
    spans.map((span) => ({ ...span, text: '' })),
  );
}
