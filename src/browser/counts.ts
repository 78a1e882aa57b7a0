import { tally } from '../base/collections.js';
import { all } from './elements.js';

// Updates the counts and the chart on a list page, so that they include only the rows that match the search and
// filters.

function recountChart(shown: readonly HTMLElement[], query: string): void {
  const periods = all<HTMLAnchorElement>('.chart a').map((link) => {
    const { from = '', to = '' } = link.dataset;
    return { link, own: shown.filter(({ dataset: { month = '' } }) => month >= from && month <= to) };
  });
  const most = Math.max(1, ...periods.map(({ own }) => own.length));
  for (const { link, own } of periods) {
    link.closest('li')?.toggleAttribute('hidden', !own.length);
    link.lastElementChild?.replaceChildren(String(own.length));
    link.querySelector('svg')?.setAttribute('viewBox', `0 0 ${most} 1`);
    const standings = tally(own.map(({ dataset }) => dataset.standing));
    let x = 0;
    for (const part of link.querySelectorAll('rect')) {
      const width = standings.get(part.getAttribute('class') ?? '') ?? 0;
      part.setAttribute('x', String(x));
      part.setAttribute('width', String(width));
      x += width;
    }
    // Point the link at the period's latest month that still has matching rows, and keep the query.
    const latest = own
      .map(({ dataset }) => dataset.month)
      .sort()
      .at(-1);
    if (latest) Object.assign(link, { search: query, hash: `-${latest}` });
  }
}

/**
 * Updates all counts. `query` is the URL query string with the search and filters, which links into the lists must
 * keep.
 */
export function recount(shown: readonly HTMLElement[], query: string): void {
  const standings = tally(shown.map(({ dataset }) => dataset.standing));
  for (const element of all('[data-counts]')) {
    const { counts = '', one = '', many = '' } = element.dataset;
    const count = counts ? (standings.get(counts) ?? 0) : shown.length;
    element.textContent = (count === 1 ? one : many).replace('{n}', String(count));
    if (!(element instanceof HTMLAnchorElement)) continue;
    // Search results are not grouped, so during a search the links to groups are disabled.
    element.dataset.address ??= element.href;
    if (new URLSearchParams(query).has('q')) element.removeAttribute('href');
    else Object.assign(element, { href: element.dataset.address, search: query });
    element.parentElement?.toggleAttribute('hidden', !count);
  }
  recountChart(shown, query);
}
