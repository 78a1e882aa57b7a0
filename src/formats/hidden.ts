import { matchAt } from '../base/patterns.js';
import { applySplices, type Span } from '../base/spans.js';

// Finding the text that a page does not show, where the markups have it in common.

/** A text that is being searched. No markup counts where it `isCode`. */
export interface Searched {
  text: string;
  isCode(offset: number): boolean;
  /** The end of the paragraph or heading that holds this offset. Undefined in raw HTML. */
  inlineEnd?(offset: number): number | undefined;
}

/** One way to hide text. `end` gets the opening as written and where that stands, and gives nothing if it hides nothing. */
export interface Hider {
  /** A pattern with no groups of its own. */
  opening: string;
  end(searched: Searched, opening: Span): number | undefined;
}

/** Gives a function that finds the end of the next match. It remembers the last search, so many openings cost one. */
export function closer(closing: RegExp): (searched: Searched, from: number) => number | undefined {
  const searches = new WeakMap<Searched, { from: number; start: number; end: number | undefined }>();
  return (searched, from) => {
    const last = searches.get(searched);
    if (last && last.from <= from && from <= last.start) return last.end;
    const found = matchAt(closing, searched.text, from);
    const end = found ? closing.lastIndex : undefined;
    searches.set(searched, { from, start: found?.index ?? Infinity, end });
    return end;
  };
}

/** Text from `opening` to the next `closing`, which has the `g` flag. */
export function between(opening: string, closing: RegExp): Hider {
  const close = closer(closing);
  return { opening, end: (searched, { end }) => close(searched, end) };
}

export function hiddenBy(hiders: readonly Hider[], searched: Searched): Span[] {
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

/** Spans that overlap count as one. Each gives way to what `fill` makes of its text. */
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
