import { matchAt } from '../base/patterns.js';
import { applySplices, type Span } from '../base/spans.js';

// Helpers that all markups share for finding text that a rendered page does not show.

/** A text to search for hidden parts. Markup is ignored at the offsets where `isCode` is true. */
export interface SearchedMarkup {
  text: string;
  isCode(offset: number): boolean;
  /** Returns the end of the paragraph or heading that contains this offset. Undefined inside a raw HTML block. */
  inlineEnd?(offset: number): number | undefined;
}

/**
 * One syntax that hides text, such as a comment. `end` gets the span that `opening` matched, and returns the offset
 * where the hidden text ends, or undefined if nothing is hidden.
 */
export interface Hider {
  /** The source of a regular expression, which must have no capturing groups. */
  opening: string;
  end(searched: SearchedMarkup, opening: Span): number | undefined;
}

/**
 * Returns a function that finds the end of the next match of `closing`. It caches its last search, so many openings
 * before one closing cost only one scan.
 */
export function closingFinder(closing: RegExp): (searched: SearchedMarkup, from: number) => number | undefined {
  const searches = new WeakMap<SearchedMarkup, { from: number; start: number; end: number | undefined }>();
  return (searched, from) => {
    const last = searches.get(searched);
    if (last && last.from <= from && from <= last.start) return last.end;
    const found = matchAt(closing, searched.text, from);
    const end = found ? closing.lastIndex : undefined;
    searches.set(searched, { from, start: found?.index ?? Infinity, end });
    return end;
  };
}

/** Makes a `Hider` for the text from `opening` through the next `closing`. `closing` must have the `g` flag. */
export function between(opening: string, closing: RegExp): Hider {
  const close = closingFinder(closing);
  return { opening, end: (searched, { end }) => close(searched, end) };
}

/** Returns the spans that these hiders hide, in text order and without overlaps. */
export function hiddenBy(hiders: readonly Hider[], searched: SearchedMarkup): Span[] {
  const openings = new RegExp(hiders.map(({ opening }) => `(${opening})`).join('|'), 'gim');
  const spans: Span[] = [];
  for (let at = 0, found = matchAt(openings, searched.text, at); found; found = matchAt(openings, searched.text, at)) {
    const opening = { start: found.index, end: found.index + found[0].length };
    const hider = searched.isCode(opening.start) ? undefined : hiders[found.slice(1).findIndex(Boolean)];
    const end = hider?.end(searched, opening);
    if (end !== undefined) spans.push({ start: opening.start, end });
    at = end ?? opening.start + 1;
  }
  return spans;
}

/** Replaces each span with the result of `fill` (by default, removes it). Overlapping spans are merged first. */
export function withoutSpans(text: string, spans: readonly Span[], fill = (_hidden: string): string => ''): string {
  const all: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = all.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else all.push({ start, end });
  }
  const splices = all.map((span) => ({ ...span, text: fill(text.slice(span.start, span.end)) }));
  return applySplices(text, splices);
}
