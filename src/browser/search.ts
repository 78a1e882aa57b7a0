import { memoize, unique } from '../base/collections.js';
import { withoutAccents } from '../base/scripts.js';
import { termsOfText, termsOfWord } from '../languages/terms.js';
import type { Standing } from '../log/in-force.js';
import { excerpter, markMatches } from '../log/search/excerpt.js';
import { inOrder, lackWords } from '../log/search/order.js';
import { parseQuery, type Sought } from '../log/search/query.js';
import { rank, type Searched } from '../log/search/ranking.js';
import { loadText } from './data.js';

export interface Found {
  /** Copies of the rows, best first. Each comes to show the passage that answers best. */
  shown: HTMLElement[];
  matches: number;
  /** Says which words no record has. */
  lack: string;
  /** It ends when they show their passages. */
  quoted: Promise<unknown>;
}

const orderOf = (row: HTMLElement): number => Number(row.dataset.order);
const plainly = (text: string): string => withoutAccents(text).toLowerCase().replace(/\s+/g, ' ').trim();
const headingOf = memoize((row: HTMLElement) => ` ${plainly(row.querySelector('.heading')?.textContent ?? '')}`);
const termsOf = memoize(termsOfWord);

/** By text nodes alone, so that a record's words stay words. */
function showMarked(element: Element | null, text: string, query: readonly Sought[]): void {
  const parts = markMatches(text.replaceAll('\0', ''), query, (word) => `\0${word}\0`).split('\0');
  element?.replaceChildren(
    ...parts.map((part, order) =>
      order % 2 ? Object.assign(document.createElement('mark'), { textContent: part }) : part,
    ),
  );
}

/** `6` and `ADR-6` mean that record. */
function numbered(rows: readonly HTMLElement[], typed: string): HTMLElement[] {
  const digits = /^(?:adr\W?)?(\d{1,7})$/.exec(typed)?.[1];
  const numberOf = (row: HTMLElement): number =>
    Number(/(\d+)\D*$/.exec(row.querySelector('.heading .id')?.textContent ?? '')?.[1]);
  return digits ? rows.filter((row) => numberOf(row) === Number(digits)) : [];
}

const termsAt = (terms: readonly Searched[], rows: readonly HTMLElement[]): Searched[] =>
  rows.flatMap((row) => terms[orderOf(row)] ?? []);

/** An id finds that record and those that cite it. Otherwise a word that is still being typed also finds the titles that have it. */
function withNamed(rows: readonly HTMLElement[], typed: string, places: readonly number[]): HTMLElement[] {
  const words = plainly(typed);
  const named = numbered(rows, words);
  if (named.length && !/^[1-9]/.test(words)) {
    const citing = new Set(named.flatMap(({ dataset }) => dataset.citedBy?.split(' ') ?? []));
    return unique([...named, ...rows.filter(({ dataset }) => citing.has(dataset.order ?? ''))]);
  }
  const found = places.flatMap((place) => rows[place] ?? []);
  return unique([...named, ...found, ...rows.filter((row) => headingOf(row).includes(` ${words}`))]);
}

/** All of these rows that a search finds. */
export function allMatches(terms: readonly Searched[], rows: readonly HTMLElement[], typed: string): HTMLElement[] {
  return withNamed(rows, typed, rank(termsAt(terms, rows), parseQuery(typed), 0).matching);
}

/** The same ranking as the command's, among these rows. */
export function search(terms: readonly Searched[], rows: readonly HTMLElement[], typed: string, most: number): Found {
  const query = parseQuery(typed);
  const { hits, matching, weightIn, ...lacking } = rank(termsAt(terms, rows), query, most);
  const ranked = inOrder(
    hits.map((hit) => ({ ...hit, row: rows[hit.index] as HTMLElement })),
    ({ row }) => row.dataset.standing as Standing,
    (newer, older) => older.row.dataset.replacedBy?.split(' ').includes(newer.row.dataset.order ?? '') ?? false,
  );
  const found = withNamed(rows, typed, unique([...ranked.map(({ index }) => index), ...matching]));

  const excerptOf = excerpter(weightIn);
  const shown = found.slice(0, most).map((row) => row.cloneNode(true) as HTMLElement);
  const quote = async (row: HTMLElement): Promise<void> => {
    const title = row.querySelector('.heading .words');
    showMarked(title, title?.textContent ?? '', query);
    const prose = await loadText(orderOf(row));
    // Typing goes on, and the rows of an earlier search are gone.
    await new Promise((next) => setTimeout(next));
    if (!prose || !row.isConnected) return;
    const blocks = prose.blocks.map((block) => ({
      ...block,
      line: 0,
      terms: termsOfText(block.text, termsOf).slice(1),
    }));
    showMarked(row.querySelector('.summary'), excerptOf({ ...prose, blocks }).excerpt.replaceAll('`', ''), query);
  };
  // A row whose text does not load keeps its summary.
  const quoted = Promise.allSettled(shown.map(quote));
  return { shown, quoted, matches: found.length, lack: found.length === matching.length ? lackWords(lacking) : '' };
}
