import { groupBy } from '../../base/collections.js';
import { plural } from '../../base/prose.js';
import type { Standing } from '../../log/in-force.js';
import { ownAnchor, PAGES } from '../addresses.js';
import { type Child, h } from '../element.js';
import type { Site } from '../site.js';
import { page } from './frame.js';
import { type Row, rowsList, searchable } from './list.js';
import { logNameOf } from './parts.js';
import { timelineChart } from './timeline.js';

const FOLDED: { standing: Standing; heading: string; counted(count: number): string }[] = [
  { standing: 'open', heading: 'Open proposals', counted: (count) => plural(count, 'open proposal') },
  { standing: 'other', heading: 'With another status', counted: (count) => `${count} with another status` },
  { standing: 'retired', heading: 'Retired', counted: (count) => `${count} retired` },
];

export function frontPage(site: Site, lang: string, rows: readonly Row[]): string {
  const path = PAGES.front;
  const groups = groupBy(rows, ({ record }) => site.standingOf(record));
  const inForce = groups.get('in-force') ?? [];
  const others = FOLDED.map((group) => ({ ...group, own: groups.get(group.standing) ?? [] })).filter(
    ({ own }) => own.length,
  );
  const counted = inForce.length ? `${plural(inForce.length, 'decision')} in force` : 'No decision is in force';
  const lede = h(
    'p.lede',
    counted,
    others.flatMap(({ standing, counted, own }) => [
      ' · ',
      h('a', { href: `#${ownAnchor(standing)}` }, counted(own.length)),
    ]),
  );
  // A browser unfolds a group when a link leads into it.
  const folded = others.map(
    ({ standing, heading, own }): Child =>
      h(
        'details.group',
        { open: !inForce.length },
        h('summary', h('h2', `${heading} (${own.length})`)),
        h('div', { id: ownAnchor(standing) }, rowsList({ site, path }, own)),
      ),
  );
  const logs = [...groupBy(inForce, ({ record }) => logNameOf(record))].sort(([, a], [, b]) => b.length - a.length);
  const byLog = logs.map(([name, own]) =>
    h('section.group', logs.length > 1 ? h('h2.log', name) : undefined, rowsList({ site, path }, own, logs.length > 1)),
  );
  const lists = searchable(site, byLog, ...folded);
  return page(
    site,
    { path, description: `${counted}.`, lang, isList: true },
    h('div.columns', h('div', h('h1', 'What is in force'), lede, lists), timelineChart(site, path, rows)),
  );
}
