import { plural } from '../base/prose.js';
import { loadTerms } from './data.js';
import { search } from './search.js';

// The search and the filters of the front page and the timeline. Both pages are whole without it.

const RESULTS_AT_ONCE = 25;

const one = <Found extends HTMLElement>(selector: string): Found => document.querySelector(selector) as Found;
const all = <Found extends HTMLElement>(selector: string): Found[] => [...document.querySelectorAll<Found>(selector)];

const [form, box] = [one<HTMLFormElement>('.tools'), one<HTMLInputElement>('.tools input')];
const [count, results, lists, more] = [one('.count'), one('.results'), one('.lists'), one('.more')];
const filters = all<HTMLSelectElement>('.tools select');
const rows = all('.lists .row').sort((a, b) => Number(a.dataset.order) - Number(b.dataset.order));
const [groups, folds] = [all('.group'), all<HTMLDetailsElement>('details.group')];
let [turn, most] = [0, RESULTS_AT_ONCE];
/** A filter unfolds every group for as long as it is set. */
let unfoldedBefore: boolean[] | undefined;

const passes = ({ dataset }: HTMLElement): boolean =>
  filters.every(
    ({ name, value }) =>
      !value ||
      (name === 'category' ? dataset.category?.split(',') : [dataset[name]])?.includes(value) ||
      (name === 'status' && dataset.standing === value),
  );

function narrowLists(kept: ReadonlySet<HTMLElement>, isFiltered: boolean): void {
  for (const row of rows) row.hidden = !kept.has(row);
  for (const group of groups) {
    group.hidden = !group.querySelector('.row:not([hidden])');
  }
  if (isFiltered) unfoldedBefore ??= folds.map(({ open }) => open);
  for (const [order, fold] of folds.entries()) fold.open = isFiltered || (unfoldedBefore?.[order] ?? fold.open);
  if (!isFiltered) unfoldedBefore = undefined;
  count.textContent = isFiltered ? `${kept.size} of ${plural(rows.length, 'record')}` : '';
}

async function update(): Promise<void> {
  const [own, typed] = [++turn, box.value.trim()];
  const kept = rows.filter(passes);
  const isFiltered = filters.some(({ value }) => value);
  if (!typed) narrowLists(new Set(kept), isFiltered);
  const terms = typed ? await loadTerms(rows.length).catch((error: Error) => error) : undefined;
  if (own !== turn) return;
  const { shown = [], matches = 0, lack = '' } = Array.isArray(terms) ? search(terms, kept, typed, most) : {};
  results.replaceChildren(...shown.map((row) => Object.assign(row, { hidden: false })));
  [results.hidden, lists.hidden, more.hidden] = [!typed, Boolean(typed), matches <= shown.length];
  if (terms instanceof Error) count.textContent = `The search does not work here: ${terms.message}.`;
  else if (terms)
    count.textContent = `${matches ? plural(matches, 'record') : 'No record'} found${isFiltered ? ' with these filters' : ''}${lack && `. ${lack}`}`;
}

/** The address keeps the search, for a link to it, and the history also what is unfolded, for the Back button. */
function remember(hash = ''): void {
  const chosen = [box, ...filters].filter(({ value }) => value).map(({ name, value }) => [name, value]);
  const address = `${location.pathname}${chosen.length ? `?${new URLSearchParams(chosen)}` : ''}`;
  history.replaceState({ unfolded: unfoldedBefore ?? folds.map(({ open }) => open), most }, '', address + hash);
}

function changed(): void {
  most = RESULTS_AT_ONCE;
  update();
  remember();
}

function restore(): void {
  const asked = new URLSearchParams(location.search);
  box.value = asked.get('q') ?? '';
  for (const filter of filters)
    filter.selectedIndex = Math.max(
      0,
      [...filter.options].findIndex(({ value }) => value === asked.get(filter.name)),
    );
  for (const [order, fold] of folds.entries()) fold.open ||= history.state?.unfolded?.[order] ?? false;
  most = history.state?.most ?? RESULTS_AT_ONCE;
  update();
}

async function focusResult(order: number): Promise<void> {
  await update();
  results.children[order]?.querySelector('a')?.focus();
}

restore();
addEventListener('popstate', restore);
for (const fold of folds) fold.addEventListener('toggle', () => remember(location.hash));
form.addEventListener('input', changed);
form.addEventListener('submit', (event) => {
  event.preventDefault();
  focusResult(0);
});
box.addEventListener('focus', () => loadTerms(rows.length).catch(() => {}));
more.addEventListener('click', () => {
  most += RESULTS_AT_ONCE;
  remember();
  focusResult(most - RESULTS_AT_ONCE);
});
// A link into the lists has to show them, whatever was searched for.
document.addEventListener('click', (event) => {
  const hash = (event.target as Element).closest('a[href^="#"]')?.getAttribute('href') ?? '';
  const target = document.getElementById(hash.slice(1));
  if (!target || !lists.contains(target) || !location.search) return;
  event.preventDefault();
  location.assign(location.pathname + hash);
});
document.addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === box) return;
  event.preventDefault();
  box.focus();
});
