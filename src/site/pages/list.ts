import type { Element } from 'hast';
import { compareText, tally, unique } from '../../base/collections.js';
import { passiveOf } from '../../log/family.js';
import { doubtsOn } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Child, h, spaced } from '../element.js';
import type { Entry, Site } from '../site.js';
import {
  addressOf,
  badge,
  briefLinks,
  categoryOf,
  dateOf,
  hasSeveralLogs,
  idTag,
  logNameOf,
  type Place,
  statusOf,
  titleOf,
} from './parts.js';

// What the front page and the timeline share. `browser/` reads these elements by their classes.

/** An entry, with its place in the search data. */
export type Row = Entry & { order: number };

function pointer(place: Place, record: DecisionRecord): Child {
  const { replacements, changers } = place.site.verdictOn(record);
  if (replacements.published.length)
    return h('span.pointer', 'In force instead: ', briefLinks(place, replacements.published));
  if (changers.published.length) return h('span.pointer', 'Amended by ', briefLinks(place, changers.published));
  if (changers.hasMore) return h('span.pointer', 'Amended');
  const [doubt] = doubtsOn(place.site.logs, record);
  return doubt && h('span.pointer', `May be ${passiveOf(doubt)} by `, briefLinks(place, [doubt.newer]));
}

/** An "other" status has too many wordings to choose from. */
const statusChoice = (site: Site, record: DecisionRecord): string =>
  site.standingOf(record) === 'other' ? 'Other' : statusOf(site, record);

const categoriesOf = (record: DecisionRecord): string[] => unique(categoryOf(record).split(/\s*,\s*/));

export function rowsList(around: Omit<Place, 'lang'>, rows: readonly Row[], isLogNamed = false): Element {
  const { site } = around;
  const items = rows.map(({ record, lang, summary, order }) => {
    const place = { ...around, lang };
    const [category, log] = [categoryOf(record), hasSeveralLogs(site) ? logNameOf(record) : ''];
    const data = {
      dataOrder: order,
      dataStanding: site.standingOf(record),
      dataReplacedBy: site.verdictOn(record).replacements.published.map(site.orderOf).join(' ') || undefined,
      dataStatus: statusChoice(site, record),
      dataCategory: categoriesOf(record).join(',').toLowerCase() || undefined,
      dataLog: log || undefined,
    };
    const facts = [
      badge(site, record),
      dateOf(site, record),
      category && h('span', { lang }, category),
      log && h('span', { className: isLogNamed ? 'only-in-results' : undefined }, log),
      pointer(place, record),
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

/** Nothing where there is nothing to choose. */
function choice(name: string, label: string, values: readonly string[], first: Element[] = []): Child {
  const counts = tally(values.map((value) => (name === 'category' ? value.toLowerCase() : value)));
  if (counts.size < 2) return undefined;
  const spelling = new Map(values.toReversed().map((value) => [value.toLowerCase(), value]));
  const options = [...counts]
    .filter(([value]) => value)
    .sort(([a], [b]) => compareText(a, b))
    .map(([value, count]) => h('option', { value }, `${name === 'category' ? spelling.get(value) : value} (${count})`));
  return h(
    'select',
    { name, ariaLabel: label },
    h('option', { value: '' }, `Any ${label.toLowerCase()}`),
    first,
    options,
  );
}

/** The search box and the filters, above the lists that they narrow. */
export function searchable(site: Site, ...lists: Child[]): Child {
  const { records } = site.logs;
  const inForce = records.filter((record) => site.standingOf(record) === 'in-force').length;
  return [
    h('form.tools.needs-script', { role: 'search' }, [
      h('input', {
        type: 'search',
        name: 'q',
        placeholder: 'Search the full text',
        ariaLabel: 'Search the decisions',
        autoComplete: 'off',
      }),
      choice(
        'status',
        'Status',
        records.map((record) => statusChoice(site, record)),
        [h('option', { value: 'in-force' }, `In force (${inForce})`)],
      ),
      choice('category', 'Category', records.flatMap(categoriesOf)),
      choice('log', 'Log', records.map(logNameOf)),
    ]),
    h('p.count', { role: 'status' }),
    h('ul.rows.results', { hidden: true }),
    h('button.more', { type: 'button', hidden: true }, 'Show more'),
    h('div.lists', lists),
  ];
}
