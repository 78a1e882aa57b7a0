import { all } from './elements.js';

// A browser goes back to a distance from the top. That misses where rows are laid out late, or are made by a search.

/** A row by its order, and how far it stands from the top of the window. */
export interface Place {
  order: string | undefined;
  top: number;
}

const shownRows = (): HTMLElement[] => all(':is(.results, .lists):not([hidden]) .row:not([hidden])');

export function placeOf(row: HTMLElement): Place {
  return { order: row.dataset.order, top: row.getBoundingClientRect().top };
}

/** That of the first row in view. Undefined while the lists start in view. */
export function currentPlace(): Place | undefined {
  const rows = shownRows().filter((row) => !row.closest('details:not([open])'));
  const place = rows.findIndex((row) => row.getBoundingClientRect().top >= 0);
  return place > 0 ? placeOf(rows[place] as HTMLElement) : undefined;
}

export async function returnTo({ order, top }: Place): Promise<void> {
  const row = shownRows().find(({ dataset }) => dataset.order === order);
  // The rows around it take their real heights once they are near.
  for (let frame = 0; row && frame < 4; frame++) {
    scrollBy(0, row.getBoundingClientRect().top - top);
    await new Promise(requestAnimationFrame);
  }
}
