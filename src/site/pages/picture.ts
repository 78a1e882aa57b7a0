import type { Element } from 'hast';
import { groupBy, unique } from '../../base/collections.js';
import { listed } from '../../base/prose.js';
import { effectOfRelation } from '../../log/family.js';
import type { DecisionRecord, Relation } from '../../log/model.js';
import { type Child, h, s, spaced } from '../element.js';
import { joinsNeighbours, type Layout } from '../layout.js';
import { addressOf, badge, type CurrentPage, idTag, shortId, titleOf } from './parts.js';

// Draws a family of records. Each row draws its own segment of the lanes, so a card can be as tall as its text needs.
// Lengths are in sixteenths of a rem, as in the style sheet, so lines and cards scale with the font size.

/**
 * Vertical offsets from the top of a row. A line arrives higher on a card than one leaves, so the two do not overlap.
 */
const [ARRIVES, LEAVES] = [42, 64];
/** A vertical offset beyond the height of any row. Lines are drawn down to it, and clipped at the end of the row. */
const BOTTOM = 3000;
const MOST_NAMED = 60;
const GUTTER = { lane: 12, widest: 108, margin: 8 };

function classOf({ certain, state, partial }: Relation): string {
  return !certain || state === 'void' ? 'uncertain' : state === 'pending' ? 'pending' : partial ? 'partial' : 'whole';
}

/**
 * Returns the label for a relation in both directions, such as "supersedes" (active) and "superseded by " (passive).
 */
function wordsFor(tie: Relation): { active: string; passive: string } {
  const extent = tie.partial && tie.kind === 'supersedes' ? ' in part' : '';
  const moods = { effective: ['', ''], pending: ['would', 'to be '], void: ['was to', 'was to be '] };
  const [active, passive] = tie.certain ? moods[tie.state] : ['may', 'may be '];
  return {
    active: (active ? `${active} ${tie.kind.slice(0, -1)}` : tie.kind) + extent,
    passive: `${passive}${effectOfRelation(tie)} by `,
  };
}

const arrow = (className: string, line: string, head: string): Element =>
  s('g', { className }, s('path.line', { d: line }), head ? s('path.head', { d: head }) : []);

/** Returns one SVG for each row, with the segments of the lanes that run beside that row. */
function gutters({ rows, bundles, lanes }: Layout): Child[] {
  if (!lanes) return [];
  const step = Math.min(GUTTER.lane, GUTTER.widest / lanes);
  const width = Math.round(lanes * step + GUTTER.margin);
  const strokes = rows.map((): { className: string; line: string; head?: string }[] => []);
  const passed = rows.map(() => new Set<string>());
  // Draw each bundle as one vertical line with a branch to each card. Overlapping dashed lines would look solid.
  for (const { lines, lane } of bundles) {
    const className = classOf((lines[0] as Layout['lines'][number]).tie);
    const left = Math.round(width - GUTTER.margin - lane * step + 2);
    const ends = lines
      .flatMap(({ from, to }) => [
        { row: from, y: LEAVES },
        { row: to, y: ARRIVES },
      ])
      .sort((a, b) => a.row - b.row || a.y - b.y);
    const [first, last] = [ends[0], ends.at(-1)];
    if (!first || !last) continue;
    for (const { row, y } of ends) {
      const line =
        row === first.row && y === first.y
          ? `M${width} ${y}H${left + 5}q-5 0 -5 5V${BOTTOM}`
          : row === last.row && y === last.y
            ? `M${left} 0V${y - 5}q0 5 5 5H${width}`
            : `M${left} ${y}H${width}`;
      strokes[row]?.push({ className, line, head: y === ARRIVES ? `M${width} ${y}l-7 -4v8z` : '' });
    }
    const trunk = { className, line: `M${left} 0V${BOTTOM}` };
    const key = `${className} ${left}`;
    for (let row = first.row + 1; row < last.row; row++) {
      if (!passed[row]?.has(key)) strokes[row]?.push(trunk);
      passed[row]?.add(key);
    }
  }
  const frame = { width: `${width / 16}em`, viewBox: `0 0 ${width} ${BOTTOM}`, preserveAspectRatio: 'xMinYMin slice' };
  return strokes.map((all) =>
    s(
      'svg.lanes',
      { ...frame, ariaHidden: 'true' },
      Array.from(
        groupBy(all, ({ className }) => className),
        ([className, own]) =>
          arrow(className, unique(own.map(({ line }) => line)).join(''), unique(own.map(({ head }) => head)).join('')),
      ),
    ),
  );
}

/**
 * Describes relations in words, such as "supersedes ADR-2 and ADR-3; amends ADR-5". Each id gets its own `span`, so
 * that the text does not wrap inside it.
 */
function relationsInWords(relations: readonly Relation[]): Child {
  const byVerb = [...groupBy(relations, (tie) => wordsFor(tie).active)];
  const nameOf = ({ older }: Relation): string =>
    shortId(older) ? `\0${shortId(older)}\0` : older.title.replaceAll('\0', '');
  const words = byVerb.map(([verb, own]) => `${verb} ${listed(own.map(nameOf), MOST_NAMED)}`).join('; ');
  return words.split('\0').map((part, order) => (order % 2 ? h('span', part) : part));
}

function relationAbove(tie: Relation): Element {
  const line = s('svg', { viewBox: '0 0 10 24', ariaHidden: 'true' }, arrow(classOf(tie), 'M5 0V18', 'M5 24l-4 -7h8z'));
  return h('span.tie', line, wordsFor(tie).passive);
}

/** Draws a family as linked cards with lines between them. Each relation is also given in words, not only as a line. */
export function picture(place: CurrentPage, layout: Layout, current?: DecisionRecord): Element {
  const arriving = groupBy(layout.lines, ({ to }) => to);
  const lanes = gutters(layout);
  const cards = layout.rows.map((record, row) => {
    const lines = arriving.get(row) ?? [];
    const above = lines.find(joinsNeighbours)?.tie;
    const distant = lines.filter((line) => !joinsNeighbours(line)).map(({ tie }) => tie);
    const card = h(
      'a',
      {
        href: addressOf(place, record),
        className: ['card', place.site.standingOf(record)],
        ariaCurrent: record === current ? 'page' : undefined,
        title: record.title,
      },
      h('span.about', spaced(idTag(record)), badge(place.site, record), ' '),
      titleOf(record, place.lang),
      distant.length ? [' ', h('span.ties', relationsInWords(distant))] : [],
    );
    return h('li', lanes[row], above && relationAbove(above), card);
  });
  return h('div.picture', h('ol', cards));
}

export function legend(): Element {
  const kinds = {
    whole: 'superseded by',
    partial: 'amended, or superseded in part, by',
    pending: 'proposed change',
    uncertain: 'uncertain, or rejected',
  };
  const sample = (className: string): Element =>
    s('svg', { width: 36, height: 10, ariaHidden: 'true' }, arrow(className, 'M0 5H30', 'M36 5l-7 -4v8z'));
  return h(
    'ul.legend',
    Object.entries(kinds).map(([className, words]) => h('li', sample(className), ` ${words}`)),
  );
}
