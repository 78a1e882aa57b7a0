import { tally } from '../base/collections.js';
import { all } from './elements.js';

// Every number on a page of lists counts the rows that are shown.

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
    // The link keeps the query, and leads to the latest month that it leaves.
    const latest = own
      .map(({ dataset }) => dataset.month)
      .sort()
      .at(-1);
    if (latest) Object.assign(link, { search: query, hash: `-${latest}` });
  }
}

/** `query` holds the search and the filters, for the links that lead into the lists. */
export function recount(shown: readonly HTMLElement[], query: string): void {
  const standings = tally(shown.map(({ dataset }) => dataset.standing));
  for (const element of all('[data-counts]')) {
    const { counts = '', one = '', many = '' } = element.dataset;
    const count = counts ? (standings.get(counts) ?? 0) : shown.length;
    element.textContent = (count === 1 ? one : many).replace('{n}', String(count));
    if (!(element instanceof HTMLAnchorElement)) continue;
    // The results of a search are in no groups, so there is none to lead to.
    element.dataset.address ??= element.href;
    if (new URLSearchParams(query).has('q')) element.removeAttribute('href');
    else Object.assign(element, { href: element.dataset.address, search: query });
    element.parentElement?.toggleAttribute('hidden', !count);
  }
  recountChart(shown, query);
}
