import { plural } from '../base/prose.js';
import { recount } from './counts.js';
import { loadTerms } from './data.js';
import { all, one } from './elements.js';
import { menus, passesFilters, recountMenus, setMenus } from './filters.js';
import {
  currentScrollPosition,
  type RowScrollPosition,
  restoreScrollPosition,
  scrollPositionOf,
} from './scroll-position.js';
import { allMatches, search } from './search.js';

// Adds search and filters to the front page and the timeline. Both pages are complete without this script.

const RESULTS_PER_PAGE = 25;
const SCROLL_DEBOUNCE_MS = 200;

const [form, box] = [one<HTMLFormElement>('.tools'), one<HTMLInputElement>('.tools input')];
const [count, results, lists, more] = [one('.count'), one('.results'), one('.lists'), one('.more')];
const rows = all('.lists .row').sort((a, b) => Number(a.dataset.order) - Number(b.dataset.order));
const [groups, folds] = [all('.group'), all<HTMLDetailsElement>('details.group')];
let [latestUpdate, most] = [0, RESULTS_PER_PAGE];
/** Which groups were open before a filter was set. A filter opens all groups, and clearing it restores this state. */
let unfoldedBefore: boolean[] | undefined;
/** A message about the filter values in the URL that no record has. */
let unknownValues = '';
let isRestoring = false;
/** Resolves when the search results show their excerpts, and therefore have their final heights. */
let pendingExcerpts: Promise<unknown> | undefined;

function queryOf(fields: readonly (HTMLInputElement | HTMLSelectElement)[]): string {
  const chosen = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
  return chosen.length ? `?${new URLSearchParams(chosen)}` : '';
}

function showMessage(first: string, second = ''): void {
  const rest = [second, unknownValues].filter(Boolean).join(' ');
  count.textContent = [first && rest ? `${first}.` : first, rest].filter(Boolean).join(' ');
}

function showCounts(found: readonly HTMLElement[]): void {
  recountMenus(found);
  recount(
    found.filter((row) => passesFilters(row)),
    queryOf([box, ...menus]),
  );
}

function showLists(kept: ReadonlySet<HTMLElement>, isFiltered: boolean): void {
  for (const row of rows) row.hidden = !kept.has(row);
  for (const group of groups) group.hidden = !group.querySelector('.row:not([hidden])');
  if (isFiltered) unfoldedBefore ??= folds.map(({ open }) => open);
  for (const [order, fold] of folds.entries()) fold.open = isFiltered || (unfoldedBefore?.[order] ?? fold.open);
  if (!isFiltered) unfoldedBefore = undefined;
  results.replaceChildren();
  [results.hidden, lists.hidden, more.hidden] = [true, false, true];
  showCounts(rows);
  showMessage(isFiltered ? `${kept.size} of ${plural(rows.length, 'record')}` : '');
}

async function update(): Promise<void> {
  const [thisUpdate, typed] = [++latestUpdate, box.value.trim()];
  const kept = rows.filter((row) => passesFilters(row));
  const isFiltered = menus.some(({ value }) => value);
  if (!typed) return showLists(new Set(kept), isFiltered);
  // If the data is already loaded, it arrives before this timer fires, so the message does not flash.
  const waiting = setTimeout(() => thisUpdate === latestUpdate && showMessage('Loading the search…'));
  const terms = await loadTerms().catch((error: Error) => error);
  clearTimeout(waiting);
  if (thisUpdate !== latestUpdate) return;
  [results.hidden, lists.hidden, more.hidden] = [false, true, true];
  if (terms instanceof Error) {
    results.replaceChildren();
    return showMessage(
      `The search does not work: ${terms.message}`,
      'If the site has been published again, reload the page.',
    );
  }
  const { shown, matches, lack, quoted } = search(terms, kept, typed, most);
  results.replaceChildren(...shown.map((row) => Object.assign(row, { hidden: false })));
  more.hidden = matches <= shown.length;
  showCounts(allMatches(terms, rows, typed));
  showMessage(
    `${matches ? plural(matches, 'record') : 'No record'} found${isFiltered ? ' with these filters' : ''}`,
    lack,
  );
  pendingExcerpts = quoted;
}

/**
 * Saves the search in the URL, so that it can be shared. Also saves the open groups and the scroll position in the
 * history entry, for the Back button.
 */
function saveState(hash: string, place?: RowScrollPosition): void {
  const state = { unfolded: unfoldedBefore ?? folds.map(({ open }) => open), most, place };
  history.replaceState(state, '', location.pathname + queryOf([box, ...menus]) + hash);
  history.scrollRestoration = place ? 'manual' : 'auto';
}

async function restore(): Promise<void> {
  const asked = new URLSearchParams(location.search);
  const { unfolded, most: mostBefore, place } = history.state ?? {};
  box.value = asked.get('q') ?? '';
  unknownValues = setMenus(asked, rows);
  for (const [order, fold] of folds.entries()) fold.open ||= unfolded?.[order] ?? false;
  most = mostBefore ?? RESULTS_PER_PAGE;
  isRestoring = true;
  await update();
  await pendingExcerpts;
  if (place) await restoreScrollPosition(place);
  else if (location.search) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  isRestoring = false;
}

async function focusResult(order: number): Promise<void> {
  await update();
  results.children[order]?.querySelector('a')?.focus();
}

let scrollTimer: number | undefined;
function savePosition(place = currentScrollPosition()): void {
  clearTimeout(scrollTimer);
  if (!isRestoring) saveState(location.hash, place);
}

restore();
addEventListener('popstate', restore);
addEventListener('scroll', () => {
  clearTimeout(scrollTimer);
  scrollTimer = window.setTimeout(() => savePosition(), SCROLL_DEBOUNCE_MS);
});
for (const fold of folds) fold.addEventListener('toggle', () => savePosition());
document.addEventListener('click', ({ target }) => {
  const link = (target as Element).closest('a');
  const row = link?.closest<HTMLElement>('.row');
  if (link) savePosition(row ? scrollPositionOf(row) : undefined);
});
form.addEventListener('input', () => {
  [most, unknownValues] = [RESULTS_PER_PAGE, ''];
  update();
  saveState('');
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  focusResult(0);
});
box.addEventListener('focus', () => loadTerms().catch(() => {}));
more.addEventListener('click', () => {
  most += RESULTS_PER_PAGE;
  saveState('');
  focusResult(most - RESULTS_PER_PAGE);
});
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === box) return;
  event.preventDefault();
  box.focus();
});
