import type { Element } from 'hast';
import { unique } from '../../base/collections.js';
import { effectOfRelation, relationsOn } from '../../log/family.js';
import { uncertainRelationsOn } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import type { Heading } from '../body/outline.js';
import { type Child, h } from '../element.js';
import { briefLinks, type CurrentPage, linkTo, statusOf } from './parts.js';

const MOST_LINKED = 12;

function links(place: CurrentPage, lead: string, records: readonly DecisionRecord[]): Child[] {
  const items = records.slice(-MOST_LINKED).map((record) => h('li', linkTo(place, record)));
  if (records.length > MOST_LINKED) items.push(h('li', `and ${records.length - MOST_LINKED} more`));
  return records.length ? [h('p', lead), h('ul', items)] : [];
}

/**
 * Builds the notice above a record's text, which warns that the record is not in force or has been amended. `addenda`
 * are the later notes in the record itself that amend it.
 */
export function notice(
  place: CurrentPage,
  record: DecisionRecord,
  addenda: readonly Omit<Heading, 'level'>[],
): Element | undefined {
  const { site, lang } = place;
  const { standing, replacements, changers } = site.standingDetailsOf(record);
  const box = (kind: string, verdict: string, rest: Child, ...more: Child[]): Element =>
    h('div', { className: ['notice', kind], role: 'note' }, h('p', h('strong', verdict), ' ', rest), more);
  const later = relationsOn(site.logs, record).filter(({ certain, newer }) => certain && newer !== record);
  const proposals = unique(later.filter(({ state }) => state === 'pending').map(({ newer }) => newer));
  const possibleChanges = [
    ...links(place, 'A change is proposed in:', proposals),
    ...uncertainRelationsOn(site.logs, record)
      .slice(0, MOST_LINKED)
      .map((pair) =>
        h('p', `It may be ${effectOfRelation(pair)} by `, linkTo(place, pair.newer), `, but ${pair.reason}.`),
      ),
  ];
  const status = statusOf(site, record);

  if (standing === 'retired') {
    const current = replacements.published;
    const between = later
      .filter(({ kind, state, newer }) => kind !== 'amends' && state !== 'pending' && !current.includes(newer))
      .map(({ newer }) => newer);
    const history = between.length ? [' It was followed by ', briefLinks(place, between), '.'] : [];
    const words = replacements.hasMore
      ? 'This record is not in force. A record that replaces it is not on this site.'
      : current.length
        ? 'This record is not in force.'
        : 'This record is not in force, and no record in force is known to replace it.';
    return box(standing, `${status}.`, [words, history], links(place, 'In force instead:', current), possibleChanges);
  }
  if (standing === 'open') return box(standing, 'Proposed.', 'This is not decided yet, and is not in force.');
  if (standing === 'other')
    return record.facts.unreadable
      ? undefined
      : box(standing, `${status}.`, 'With this status, the record does not count as in force.', possibleChanges);

  const inPlace = addenda.flatMap(({ id, text }, order) => [
    order ? ', ' : 'See below: ',
    id ? h('a', { href: `#${encodeURIComponent(id)}`, lang }, text) : h('span', { lang }, text),
  ]);
  if (!changers.published.length && !changers.hasMore && !addenda.length)
    return possibleChanges.length ? box('open', 'In force.', [], possibleChanges) : undefined;
  const unpublished = changers.hasMore ? 'A record that changes it is not on this site. ' : '';
  const words = ['This record is in force, with later changes. ', unpublished, inPlace];
  return box('amended', 'Amended.', words, links(place, 'Read it together with:', changers.published), possibleChanges);
}
