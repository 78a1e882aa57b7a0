import type { Element } from 'hast';
import { groupBy, unique } from '../../base/collections.js';
import { listed } from '../../base/prose.js';
import { passiveOf } from '../../log/family.js';
import type { DecisionRecord, Relation } from '../../log/model.js';
import { h, s, spaced } from '../element.js';
import { joinsNeighbours, type Layout, type Line } from '../layout.js';
import { addressOf, badge, idTag, type Place, shortId, titleOf } from './parts.js';

// In sixteenths of a rem, like the rows in the style sheet, so that lines and cards grow together with the type.
const [ROW, CARD] = [92, 68];
const GUTTER = { lane: 12, widest: 108, margin: 8 };
const ARROW_X = 18;

function classOf({ certain, state, partial }: Relation): string {
  return !certain ? 'uncertain' : state === 'pending' ? 'pending' : partial ? 'partial' : 'whole';
}

/** What the newer record does to the older, and the same from the older one's side. */
function wordsFor(tie: Relation): { active: string; passive: string } {
  const extent = tie.partial && tie.kind === 'supersedes' ? ' in part' : '';
  const [active, passive] = !tie.certain
    ? ['may', 'may be ']
    : tie.state === 'pending'
      ? ['would', 'to be ']
      : ['', ''];
  return {
    active: (active ? `${active} ${tie.kind.slice(0, -1)}` : tie.kind) + extent,
    passive: `${passive}${passiveOf(tie)} by `,
  };
}

const path = (x: number, y: number, steps: string): string => `M${x} ${y}${steps}`;

const arrow = (className: string, line: string, head: string): Element =>
  s('g', { className }, s('path.line', { d: line }), s('path.head', { d: head }));

/** A line leaves a card low and arrives high, so that two which meet there stay apart. */
const leaves = ({ from }: Line): number => from * ROW + CARD - 18;
const arrives = ({ to }: Line): number => to * ROW + 18;

function drawing({ rows, lines, bundles, lanes }: Layout): Element {
  const step = Math.min(GUTTER.lane, GUTTER.widest / lanes);
  const width = lanes && Math.round(lanes * step + GUTTER.margin);
  const straight = lines.filter(joinsNeighbours).map(({ tie, from, to }) => ({
    tie,
    line: path(width + ARROW_X, from * ROW + CARD, `V${to * ROW - 6}`),
    head: path(width + ARROW_X, to * ROW, 'l-4 -7h8z'),
  }));
  // One trunk with a twig to each card, since dashes that are drawn twice look like a full line.
  const around = bundles.map(({ lines: own, lane }) => {
    const left = Number((width - GUTTER.margin - lane * step + 2).toFixed(1));
    const [top = 0, ...twigs] = unique([...own.map(leaves), ...own.map(arrives)]).sort((a, b) => a - b);
    const trunk = path(width, top, `H${left + 5}q-5 0 -5 5V${(twigs.pop() ?? 0) - 5}q0 5 5 5H${width}`);
    return {
      tie: (own[0] as Line).tie,
      line: trunk + twigs.map((y) => path(left, y, `H${width}`)).join(''),
      head: unique(own.map(arrives))
        .map((y) => path(width, y, 'l-7 -4v8z'))
        .join(''),
    };
  });
  const shapes = [...straight, ...around];
  const height = rows.length * ROW;
  const paths = [...groupBy(shapes, ({ tie }) => classOf(tie))].map(([className, own]) =>
    arrow(className, own.map(({ line }) => line).join(''), own.map(({ head }) => head).join('')),
  );
  const box = width || 1;
  return s(
    'svg',
    { width: `${box / 16}em`, height: `${height / 16}em`, viewBox: `0 0 ${box} ${height}`, ariaHidden: 'true' },
    paths,
  );
}

/** "supersedes ADR-2 and ADR-3; amends ADR-5" */
function tiesInWords(ties: readonly Relation[]): string {
  const byVerb = [...groupBy(ties, (tie) => wordsFor(tie).active)];
  const nameOf = ({ older }: Relation): string => shortId(older) || older.title;
  return byVerb.map(([verb, own]) => `${verb} ${listed(own.map(nameOf), 20)}`).join('; ');
}

/** Cards that are links, with lines between them. Words say all that a line does. */
export function picture(place: Place, layout: Layout, current?: DecisionRecord): Element {
  const arriving = groupBy(layout.lines, ({ to }) => to);
  const cards = layout.rows.map((record, row) => {
    const lines = arriving.get(row) ?? [];
    const above = lines.find(joinsNeighbours)?.tie;
    const distant = lines.filter((line) => !joinsNeighbours(line)).map(({ tie }) => tie);
    const others = tiesInWords(distant);
    const card = h(
      'a',
      {
        href: addressOf(place, record),
        className: ['card', place.site.standingOf(record)],
        ariaCurrent: record === current ? 'page' : undefined,
        title: [record.title, others].filter(Boolean).join('\n'),
      },
      h('span.about', spaced(idTag(record)), badge(place.site, record), ' ', others && h('span.ties', others)),
      ' ',
      titleOf(record, place.lang),
    );
    return h('li', above && h('span.tie', wordsFor(above).passive), card);
  });
  return h('div.picture', drawing(layout), h('ol', cards));
}

export function legend(): Element {
  const kinds = {
    whole: 'superseded by',
    partial: 'amended, or superseded in part, by',
    pending: 'proposed change',
    uncertain: 'uncertain',
  };
  const sample = (className: string): Element =>
    s('svg', { width: 36, height: 10, ariaHidden: 'true' }, arrow(className, 'M0 5H30', 'M36 5l-7 -4v8z'));
  return h(
    'ul.legend',
    Object.entries(kinds).map(([className, words]) => h('li', sample(className), ` ${words}`)),
  );
}
