import type { Element } from 'hast';
import { capitalize, shorten } from '../../base/prose.js';
import { isRetired } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import { categoriesOf } from '../../log/labels.js';
import type { DecisionRecord } from '../../log/model.js';
import { statusWord } from '../../report/record-labels.js';
import { href } from '../addresses.js';
import { type Child, h, spaced } from '../element.js';
import type { SitePlan } from '../site.js';

// Small elements that show a record on any page: its id, title, status badge, date and links.

/** The page that is being built: its path in the site, and the language of its records. */
export interface CurrentPage {
  site: SitePlan;
  path: string;
  lang: string;
}

export function statusOf(site: SitePlan, record: DecisionRecord): string {
  if (record.facts.unreadable) return 'Unreadable';
  const { standing, status } = site.standingDetailsOf(record);
  const statement = status === record.status ? record.statement : undefined;
  const isOutdated = standing === 'retired' && !isRetired(status);
  return isOutdated
    ? 'Replaced'
    : capitalize(statusWord({ status, statusText: statement && shorten(statement.text, 30) }));
}

export function badge(site: SitePlan, record: DecisionRecord): Element {
  return h('span', { className: ['badge', site.standingOf(record)] }, statusOf(site, record));
}

/** Returns the record's id, or '' if it has no number. Such a record is shown by its title alone. */
export const shortId = (record: DecisionRecord): string => (record.number === null ? '' : idOf(record));

export const idTag = (record: DecisionRecord): Child => shortId(record) && h('span.id', shortId(record));

export const addressOf = ({ site, path }: CurrentPage, record: DecisionRecord): string =>
  href(path, site.pageOf(record.path));

export const titleOf = ({ title }: DecisionRecord, lang: string): Element =>
  h('span.words', { lang, dir: 'auto' }, shorten(title, 300));

export function linkTo(place: CurrentPage, record: DecisionRecord): Element {
  return h('a', { href: addressOf(place, record) }, spaced(idTag(record)), titleOf(record, place.lang));
}

/** Builds comma-separated links to the first few records, for use in a sentence: "ADR-1, ADR-2 and 3 more". */
export function briefLinks(place: CurrentPage, records: readonly DecisionRecord[]): Child[] {
  const most = 4;
  const links = records
    .slice(0, most)
    .map((record, order) => [
      order ? ', ' : '',
      h('a', { href: addressOf(place, record), title: record.title }, shortId(record) || titleOf(record, place.lang)),
    ]);
  return [links, records.length > most ? ` and ${records.length - most} more` : ''];
}

export function dateOf(site: SitePlan, record: DecisionRecord): Child {
  const date = site.dateOf(record);
  return date && h('time', { dateTime: date.day }, date.isAdded ? `added ${date.day}` : date.day);
}

export const hasSeveralLogs = ({ logs }: SitePlan): boolean => logs.logs.length > 1;

export function logNameOf({ log: { folder, series } }: DecisionRecord): string {
  return `${folder || '/'}${series && ` (${series.toUpperCase()})`}`;
}

export function categoryOf(record: DecisionRecord): string {
  return categoriesOf(record).join(', ');
}
