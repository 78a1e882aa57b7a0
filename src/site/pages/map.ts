import type { Element } from 'hast';
import { plural } from '../../base/prose.js';
import type { DecisionRecord } from '../../log/model.js';
import { ownAnchor, PAGES } from '../addresses.js';
import { h } from '../element.js';
import { layOut } from '../layout.js';
import type { SitePlan } from '../site.js';
import { page } from './frame.js';
import { type CurrentPage, hasSeveralLogs, logNameOf } from './parts.js';
import { legend, picture } from './picture.js';

export const familyAnchor = (order: number): string => ownAnchor(`family-${order + 1}`);

/** A family with more lanes than this gets the full page width, because a column would leave no room for its titles. */
const LANES_IN_A_COLUMN = 4;

function family(
  place: CurrentPage,
  members: ReadonlySet<DecisionRecord>,
  order: number,
): { section: Element; isWide: boolean } {
  const layout = layOut(place.site, members);
  const inForce = layout.rows.filter((record) => place.site.standingOf(record) === 'in-force').length;
  const [log] = hasSeveralLogs(place.site) ? layout.rows.slice(-1).map(logNameOf) : [];
  const heading = h('h2', `${plural(members.size, 'record')}, ${inForce || 'none'} in force`, log && ` · ${log}`);
  return {
    section: h('section.family', { id: familyAnchor(order) }, heading, picture(place, layout)),
    isWide: layout.lanes > LANES_IN_A_COLUMN,
  };
}

export function mapPage(site: SitePlan, lang: string): string {
  const place = { site, path: PAGES.map, lang };
  const drawn = site.families.map((members, order) => family(place, members, order));
  const alone = site.logs.records.length - site.familyOf.size;
  const lede = drawn.length
    ? `${drawn.length} ${drawn.length === 1 ? 'family' : 'families'} of records that supersede or amend one another, each with its oldest record on top.${alone ? ` Not shown: ${plural(alone, 'record')} with no such relation.` : ''}`
    : 'No record supersedes or amends another yet.';
  const sections = (isWide: boolean): Element[] =>
    drawn.filter((one) => one.isWide === isWide).map(({ section }) => section);
  return page(
    site,
    { ...place, title: 'Map' },
    h('h1', 'Map'),
    h('p.lede', lede),
    drawn.length ? legend() : [],
    h('div.families', sections(false)),
    h('div.wide-families', sections(true)),
  );
}
