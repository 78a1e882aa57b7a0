import { groupBy } from '../../base/collections.js';
import { plural } from '../../base/prose.js';
import type { RecordStanding } from '../../log/in-force.js';
import { ownAnchor, PAGES } from '../addresses.js';
import { type Child, h } from '../element.js';
import type { DataFiles } from '../search-data.js';
import type { SitePlan } from '../site.js';
import { page } from './frame.js';
import { type Introduction, introductionBlock } from './introduction.js';
import { countLabel, type Row, rowsList, withSearchTools } from './list.js';
import { logNameOf } from './parts.js';
import { timelineChart } from './timeline.js';

const FOLDED: { standing: RecordStanding; heading: string; one: string; many: string }[] = [
  { standing: 'open', heading: 'Open proposals ({n})', one: '{n} open proposal', many: '{n} open proposals' },
  {
    standing: 'other',
    heading: 'With another status ({n})',
    one: '{n} with another status',
    many: '{n} with another status',
  },
  { standing: 'retired', heading: 'Retired ({n})', one: '{n} retired', many: '{n} retired' },
];

export function frontPage(
  site: SitePlan,
  lang: string,
  rows: readonly Row[],
  files: DataFiles,
  introduction: Introduction | undefined,
): string {
  const path = PAGES.front;
  const groups = groupBy(rows, ({ record }) => site.standingOf(record));
  const inForce = groups.get('in-force') ?? [];
  const others = FOLDED.map((group) => ({ ...group, own: groups.get(group.standing) ?? [] })).filter(
    ({ own }) => own.length,
  );
  const lede = h(
    'p.lede',
    countLabel('span', inForce.length, {
      standing: 'in-force',
      one: '{n} decision in force',
      many: '{n} decisions in force',
    }),
    others.map(({ own, ...words }) =>
      h('span', ' · ', countLabel('a', own.length, { ...words, href: `#${ownAnchor(words.standing)}` })),
    ),
  );
  // The id is on an element inside `details`, because a browser opens a closed `details` when a link leads into it.
  const folded = others.map(
    ({ standing, heading, own }): Child =>
      h(
        'details.group',
        { open: !inForce.length },
        h('summary', countLabel('h2', own.length, { standing, one: heading, many: heading })),
        h('div', { id: ownAnchor(standing) }, rowsList({ site, path }, own)),
      ),
  );
  const logs = [...groupBy(inForce, ({ record }) => logNameOf(record))].sort(([, a], [, b]) => b.length - a.length);
  const byLog = logs.map(([name, own]) =>
    h('section.group', logs.length > 1 ? h('h2.log', name) : undefined, rowsList({ site, path }, own, logs.length > 1)),
  );
  return page(
    site,
    { path, description: `${plural(inForce.length, 'decision')} in force.`, lang, isList: true },
    h(
      'div.columns.of-lists',
      h('div', h('h1', 'What is in force'), introduction && introductionBlock(site, introduction), lede),
      timelineChart(site, path, rows),
      h('div', withSearchTools(site, files, byLog, ...folded)),
    ),
  );
}
