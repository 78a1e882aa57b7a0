import type { Element } from 'hast';
import { compareText, groupBy } from '../../base/collections.js';
import type { RecordStanding } from '../../log/in-force.js';
import { href, ownAnchor, PAGES } from '../addresses.js';
import { type Child, h, s } from '../element.js';
import type { DataFiles } from '../search-data.js';
import type { SitePlan } from '../site.js';
import { page } from './frame.js';
import { countLabel, type Row, rowsList, withSearchTools } from './list.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MOST_BARS = 14;
const STANDINGS: RecordStanding[] = ['in-force', 'open', 'other', 'retired'];

const monthName = (month: string): string =>
  `${MONTHS[Number(month.slice(5, 7)) - 1] ?? ''} ${month.slice(0, 4)}`.trim();
const dayOf = (site: SitePlan, { record }: Row): string => site.dateOf(record)?.day ?? '';
const monthAnchor = (day: string): string => ownAnchor(day.slice(0, 7) || 'undated');

const newestFirst = (site: SitePlan, rows: readonly Row[]): Row[] =>
  rows.toSorted((a, b) => compareText(dayOf(site, b), dayOf(site, a)) || b.order - a.order);

/**
 * Functions that name the month, the quarter and the year of a day, ordered from the shortest period to the longest.
 */
const PERIODS: ((day: string) => string)[] = [
  (day) => `${monthName(day).slice(0, 3)} ${day.slice(0, 4)}`,
  (day) => `Q${Math.ceil(Number(day.slice(5, 7)) / 3)} ${day.slice(0, 4)}`,
  (day) => day.slice(0, 4),
];

/** Builds a bar chart with one bar for each period that has records. Each bar links to that period in the timeline. */
export function timelineChart(site: SitePlan, from: string, rows: readonly Row[]): Child {
  const dated = newestFirst(site, rows).filter((row) => dayOf(site, row));
  const groupings = PERIODS.map((period) => groupBy(dated, (row) => period(dayOf(site, row))));
  const periods = [...(groupings.find(({ size }) => size <= MOST_BARS) ?? groupings.at(-1) ?? [])];
  const most = periods.reduce((longest, [, own]) => Math.max(longest, own.length), 0);
  const bar = (own: readonly Row[]): Element => {
    let x = 0;
    const parts = STANDINGS.flatMap((standing) => {
      const width = own.filter(({ record }) => site.standingOf(record) === standing).length;
      x += width;
      return width ? s('rect', { className: standing, x: x - width, width, height: 1 }) : [];
    });
    return s('svg', { viewBox: `0 0 ${most} 1`, preserveAspectRatio: 'none', ariaHidden: 'true' }, parts);
  };
  const items = periods.map(([name, own]) => {
    const address = `${from === PAGES.timeline ? '' : href(from, PAGES.timeline)}#${monthAnchor(dayOf(site, own[0] as Row))}`;
    const parts = [h('span', name), ' ', bar(own), h('span', `${own.length}`)];
    const [dataTo, dataFrom] = [own[0], own.at(-1)].map((row) => dayOf(site, row as Row).slice(0, 7));
    return h('li', h('a', { href: address, dataFrom, dataTo }, parts));
  });
  const present = STANDINGS.filter((standing) => dated.some(({ record }) => site.standingOf(record) === standing));
  const key = h(
    'p.key',
    present.map((standing) => h('span', { className: ['badge', standing] }, standing.replace('-', ' '))),
  );
  return items.length
    ? h('aside.chart', { ariaLabel: 'Records over time' }, h('h2', 'Timeline'), h('ol', items), key)
    : undefined;
}

export function timelinePage(site: SitePlan, lang: string, rows: readonly Row[], files: DataFiles): string {
  const path = PAGES.timeline;
  const months = groupBy(newestFirst(site, rows), (row) => dayOf(site, row).slice(0, 7));
  const sections = Array.from(months, ([month, own]) =>
    h(
      'section.group',
      { id: monthAnchor(month) },
      h('h2', month ? monthName(month) : 'No date'),
      rowsList({ site, path }, own),
    ),
  );
  const lede = countLabel('p.lede', rows.length, { one: '{n} record.', many: '{n} records, newest first.' });
  return page(
    site,
    { path, title: 'Timeline', lang, isList: true },
    h(
      'div.columns.of-lists',
      h('div', h('h1', 'Timeline'), lede),
      timelineChart(site, path, rows),
      h('div.timeline', withSearchTools(site, files, sections)),
    ),
  );
}
