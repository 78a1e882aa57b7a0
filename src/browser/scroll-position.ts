import { all } from './elements.js';

// Saves and restores the scroll position relative to a row. The browser restores a distance from the top of the page,
// which is wrong when rows are laid out late or are created by a search.

/** A scroll position: a row's `data-order`, and the row's distance from the top of the window. */
export interface RowScrollPosition {
  order: string | undefined;
  top: number;
}

const shownRows = (): HTMLElement[] => all(':is(.results, .lists):not([hidden]) .row:not([hidden])');

export function scrollPositionOf(row: HTMLElement): RowScrollPosition {
  return { order: row.dataset.order, top: row.getBoundingClientRect().top };
}

/** Returns the position of the first row in view. Undefined if the page is not scrolled past the first row. */
export function currentScrollPosition(): RowScrollPosition | undefined {
  const rows = shownRows().filter((row) => !row.closest('details:not([open])'));
  const place = rows.findIndex((row) => row.getBoundingClientRect().top >= 0);
  return place > 0 ? scrollPositionOf(rows[place] as HTMLElement) : undefined;
}

export async function restoreScrollPosition({ order, top }: RowScrollPosition): Promise<void> {
  const row = shownRows().find(({ dataset }) => dataset.order === order);
  // Repeat for a few frames, because nearby rows get their real heights only after they are scrolled into view.
  for (let frame = 0; row && frame < 4; frame++) {
    scrollBy(0, row.getBoundingClientRect().top - top);
    await new Promise(requestAnimationFrame);
  }
}
