import type { Element } from 'hast';
import { effectOfRelation } from '../../log/family.js';
import { type RecordStanding, uncertainRelationsOn } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Child, h, spaced } from '../element.js';
import type { DataFiles } from '../search-data.js';
import type { SiteListEntry, SitePlan } from '../site.js';
import { foundUnder, menus } from './menus.js';
import {
  addressOf,
  badge,
  briefLinks,
  type CurrentPage,
  categoryOf,
  dateOf,
  hasSeveralLogs,
  idTag,
  logNameOf,
  titleOf,
} from './parts.js';

// The record lists that the front page and the timeline share. The script in `browser/` finds these elements by class.

/** One record in a list. `order` is its index in the search data. */
export type Row = SiteListEntry & { order: number; citedBy: readonly DecisionRecord[] };

/** Builds a short note with links to the records that replace or amend this one, or that may do so. */
export function successorNote(place: CurrentPage, record: DecisionRecord): Child {
  const { replacements, changers } = place.site.standingDetailsOf(record);
  if (replacements.published.length)
    return h('span.pointer', 'In force instead: ', briefLinks(place, replacements.published));
  if (changers.published.length) return h('span.pointer', 'Amended by ', briefLinks(place, changers.published));
  if (changers.hasMore) return h('span.pointer', 'Amended');
  const [doubt] = uncertainRelationsOn(place.site.logs, record);
  return doubt && h('span.pointer', `May be ${effectOfRelation(doubt)} by `, briefLinks(place, [doubt.newer]));
}

export function rowsList(around: Omit<CurrentPage, 'lang'>, rows: readonly Row[], isLogNamed = false): Element {
  const { site } = around;
  const items = rows.map(({ record, lang, summary, order, citedBy }) => {
    const place = { ...around, lang };
    const [category, log] = [categoryOf(record), hasSeveralLogs(site) ? logNameOf(record) : ''];
    const data = {
      dataOrder: order,
      dataStanding: site.standingOf(record),
      dataReplacedBy: site.standingDetailsOf(record).replacements.published.map(site.orderOf).join(' ') || undefined,
      dataCitedBy: citedBy.map(site.orderOf).join(' ') || undefined,
      dataFoundUnder: JSON.stringify(foundUnder(site, record)),
      dataMonth: site.dateOf(record)?.day.slice(0, 7),
    };
    const facts = [
      badge(site, record),
      dateOf(site, record),
      category && h('span', { lang }, category),
      log && h('span', { className: isLogNamed ? 'only-in-results' : undefined }, log),
      successorNote(place, record),
    ];
    return h(
      'li.row',
      data,
      h('a.heading', { href: addressOf(place, record) }, spaced(idTag(record)), titleOf(record, lang)),
      h('p.summary', { lang, dir: 'auto' }, summary),
      h('p.facts', spaced(...facts)),
    );
  });
  return h('ul.rows', items);
}

/**
 * Builds a label such as "{n} records", with the count in place of `{n}`. The browser script updates it to the number
 * of visible rows: all of them, or those with the given `standing`.
 */
export function countLabel(
  selector: string,
  count: number,
  words: { one: string; many: string; standing?: RecordStanding; href?: string },
): Element {
  const { one, many, standing = '', href } = words;
  const properties = { href, dataCounts: standing, dataOne: one, dataMany: many };
  return h(selector, properties, (count === 1 ? one : many).replace('{n}', String(count)));
}

/** Builds the search box and the filter menus, followed by the lists that they filter. */
export function withSearchTools(site: SitePlan, files: DataFiles, ...lists: Child[]): Child {
  const box = { type: 'search', name: 'q', placeholder: 'Search the full text', ariaLabel: 'Search the decisions' };
  return [
    h('form.tools.needs-script', { role: 'search' }, h('input', { ...box, autoComplete: 'off' }), menus(site)),
    h('p.count', { role: 'status' }),
    h('ul.rows.results', { hidden: true }),
    h('button.more', { type: 'button', hidden: true }, 'Show more'),
    h('div.lists', { dataFiles: JSON.stringify(files) }, lists),
  ];
}
