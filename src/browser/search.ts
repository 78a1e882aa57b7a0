import { memoize, unique } from '../base/collections.js';
import { withoutAccents } from '../base/scripts.js';
import { termsOfText, termsOfWord } from '../languages/terms.js';
import type { RecordStanding } from '../log/in-force.js';
import { excerpter, markMatches } from '../log/search/excerpt.js';
import { describeMissingWords, inOrder } from '../log/search/order.js';
import { parseQuery, type QueryWord } from '../log/search/query.js';
import { rank, type SearchableRecord } from '../log/search/ranking.js';
import { loadText } from './data.js';

interface BrowserSearchResult {
  /** Copies of the matching rows, best first. Each is later updated to show its best matching passage. */
  shown: HTMLElement[];
  matches: number;
  /** A message about the search words that no record contains, or ''. */
  lack: string;
  /** Resolves when all rows in `shown` display their passages. */
  quoted: Promise<unknown>;
}

const orderOf = (row: HTMLElement): number => Number(row.dataset.order);
const normalized = (text: string): string => withoutAccents(text).toLowerCase().replace(/\s+/g, ' ').trim();
const headingOf = memoize((row: HTMLElement) => ` ${normalized(row.querySelector('.heading')?.textContent ?? '')}`);
const termsOf = memoize(termsOfWord);

/** Shows the text with its matches highlighted. Uses text nodes, so that a record's words are never parsed as HTML. */
function showMarked(element: Element | null, text: string, query: readonly QueryWord[]): void {
  const parts = markMatches(text.replaceAll('\0', ''), query, (word) => `\0${word}\0`).split('\0');
  element?.replaceChildren(
    ...parts.map((part, order) =>
      order % 2 ? Object.assign(document.createElement('mark'), { textContent: part }) : part,
    ),
  );
}

const RECORD_NUMBER_QUERY = /^(?:adr\W?)?(\d{1,7})$/;

/** If the query is a record's number, such as `6` or `adr-6`, returns the rows with that number. */
function rowsWithNumber(rows: readonly HTMLElement[], typed: string): HTMLElement[] {
  const digits = RECORD_NUMBER_QUERY.exec(typed)?.[1];
  const numberOf = (row: HTMLElement): number =>
    Number(/(\d+)\D*$/.exec(row.querySelector('.heading .id')?.textContent ?? '')?.[1]);
  return digits ? rows.filter((row) => numberOf(row) === Number(digits)) : [];
}

const termsAt = (terms: readonly SearchableRecord[], rows: readonly HTMLElement[]): SearchableRecord[] =>
  rows.flatMap((row) => terms[orderOf(row)] ?? []);

/**
 * Combines the ranked rows with direct matches. A query that is an id finds that record and the records that cite it.
 * Any other query also finds titles with a word that starts with it, since the user may still be typing.
 */
function withDirectMatches(rows: readonly HTMLElement[], typed: string, places: readonly number[]): HTMLElement[] {
  const words = normalized(typed);
  const named = rowsWithNumber(rows, words);
  if (named.length && !/^[1-9]/.test(words)) {
    const citing = new Set(named.flatMap(({ dataset }) => dataset.citedBy?.split(' ') ?? []));
    return unique([...named, ...rows.filter(({ dataset }) => citing.has(dataset.order ?? ''))]);
  }
  const found = places.flatMap((place) => rows[place] ?? []);
  return unique([...named, ...found, ...rows.filter((row) => headingOf(row).includes(` ${words}`))]);
}

/** Returns all of these rows that match the search, with no limit on their number. */
export function allMatches(
  terms: readonly SearchableRecord[],
  rows: readonly HTMLElement[],
  typed: string,
): HTMLElement[] {
  return withDirectMatches(rows, typed, rank(termsAt(terms, rows), parseQuery(typed), 0).matching);
}

/** Searches these rows, with the same ranking as the `search` command. */
export function search(
  terms: readonly SearchableRecord[],
  rows: readonly HTMLElement[],
  typed: string,
  most: number,
): BrowserSearchResult {
  const query = parseQuery(typed);
  const { hits, matching, weightIn, ...lacking } = rank(termsAt(terms, rows), query, most);
  const ranked = inOrder(
    hits.map((hit) => ({ ...hit, row: rows[hit.index] as HTMLElement })),
    ({ row }) => row.dataset.standing as RecordStanding,
    (newer, older) => older.row.dataset.replacedBy?.split(' ').includes(newer.row.dataset.order ?? '') ?? false,
  );
  const found = withDirectMatches(rows, typed, unique([...ranked.map(({ index }) => index), ...matching]));

  const excerptOf = excerpter(weightIn);
  const shown = found.slice(0, most).map((row) => row.cloneNode(true) as HTMLElement);
  const showExcerpt = async (row: HTMLElement): Promise<void> => {
    const title = row.querySelector('.heading .words');
    showMarked(title, title?.textContent ?? '', query);
    const prose = await loadText(orderOf(row));
    // Let pending keystrokes run first. If they start a new search, this row is removed and needs no excerpt.
    await new Promise((next) => setTimeout(next));
    if (!prose || !row.isConnected) return;
    const blocks = prose.blocks.map((block) => ({
      ...block,
      line: 0,
      terms: termsOfText(block.text, termsOf).slice(1),
    }));
    showMarked(row.querySelector('.summary'), excerptOf({ ...prose, blocks }).excerpt.replaceAll('`', ''), query);
  };
  // Ignore failures: a row whose text does not load keeps its summary.
  const quoted = Promise.allSettled(shown.map(showExcerpt));
  return {
    shown,
    quoted,
    matches: found.length,
    lack: found.length === matching.length ? describeMissingWords(lacking) : '',
  };
}
