import { compareText, groupBy, uniqueBy } from '../base/collections.js';
import { effectOfRelation, relationsAround } from '../log/family.js';
import type { DecisionRecord, Relation } from '../log/model.js';
import type { SitePlan } from './site.js';

// Lays out a family of records (those joined by supersessions and amendments) like a git history graph: one row per
// record, with lanes for the lines beside the rows. Unlike a layered graph, this is as narrow for 300 records as for 3.

/** The line for one relation, `tie`. `from` is the row of the older record, and `to` the row of the newer one. */
interface Line {
  tie: Relation;
  from: number;
  to: number;
}

export const joinsNeighbours = ({ from, to }: Line): boolean => to === from + 1;

export interface Layout {
  /**
   * The records from top to bottom. Each is below all that it supersedes or amends, and directly below one if possible.
   */
  rows: DecisionRecord[];
  lines: Line[];
  /**
   * The lines between rows that are not adjacent, grouped by the lane segment that they share. Lane 1 is next to the
   * rows.
   */
  bundles: { lines: Line[]; lane: number }[];
  lanes: number;
}

/**
 * Maps each record to those that directly supersede or amend it, sorted with the most descendants first. `members` must
 * be roughly oldest first.
 */
function childrenByWeight(
  members: readonly DecisionRecord[],
  relations: readonly Relation[],
): Map<DecisionRecord, DecisionRecord[]> {
  const later = groupBy(relations, ({ older }) => older);
  const [weights, children] = [new Map<DecisionRecord, number>(), new Map<DecisionRecord, DecisionRecord[]>()];
  const weightOf = (record: DecisionRecord): number => weights.get(record) ?? 1;
  for (const record of members.toReversed()) {
    const own = (later.get(record) ?? []).map(({ newer }) => newer).reverse();
    own.sort((a, b) => weightOf(b) - weightOf(a));
    const weight = own.reduce((sum, child) => sum + weightOf(child), 1);
    children.set(record, own);
    weights.set(record, Math.min(members.length, weight));
  }
  return children;
}

/**
 * Sorts the records so that each comes after those that it supersedes or amends. Short branches go first, so that few
 * lanes are needed at once. A cycle is broken at the relation that closes it.
 */
function inOrder(members: readonly DecisionRecord[], relations: readonly Relation[]): DecisionRecord[] {
  const [earlier, children] = [groupBy(relations, ({ newer }) => newer), childrenByWeight(members, relations)];
  const [seen, rows] = [new Set<DecisionRecord>(), new Set<DecisionRecord>()];
  const [next, waiting]: [DecisionRecord[], DecisionRecord[]] = [members.toReversed(), []];
  for (let record = next.pop(); record; record = waiting.pop() ?? next.pop()) {
    if (!seen.has(record)) {
      seen.add(record);
      waiting.push(record);
      const parents = (earlier.get(record) ?? []).map(({ older }) => older).filter((one) => !seen.has(one));
      for (const one of parents.sort((a, b) => compareText(b.path, a.path))) waiting.push(one);
    } else if (!rows.has(record)) {
      rows.add(record);
      for (const child of children.get(record) ?? []) next.push(child);
    }
  }
  return [...rows];
}

/**
 * Marks a supersession as uncertain if the site does not show the older record as retired, so that a line never says
 * more than the pages do. The two can differ when the published text lacks something, such as a hidden status.
 */
function asShown(site: SitePlan, tie: Relation): Relation {
  const retires = tie.certain && !tie.partial && tie.state === 'effective';
  return retires && site.standingOf(tie.older) !== 'retired' ? { ...tie, certain: false } : tie;
}

export function layOut(site: SitePlan, members: ReadonlySet<DecisionRecord>): Layout {
  const { logs } = site;
  const sorted = [...members].sort((a, b) => compareText(a.path, b.path));
  // Draw one line for each pair of records. If they have several relations, prefer a certain one.
  const relations = sorted.flatMap((record) => {
    const own = relationsAround(logs, record).filter(({ older }) => older !== record && members.has(older));
    own.sort((a, b) => Number(b.certain) - Number(a.certain));
    return uniqueBy(own, ({ older }) => older).map((tie) => asShown(site, tie));
  });
  const rows = inOrder(sorted, relations);
  const rowOf = new Map(rows.map((record, row) => [record, row]));
  const lines = relations.map((tie) => ({ tie, from: rowOf.get(tie.older) ?? 0, to: rowOf.get(tie.newer) ?? 0 }));

  // Relations of the same kind that start or end at the same record share a lane.
  const degree = (record: DecisionRecord): number => relationsAround(logs, record).length;
  const alike = groupBy(
    lines.filter((line) => !joinsNeighbours(line)),
    ({ tie, from, to }) =>
      `${degree(tie.older) > degree(tie.newer) ? `from ${from}` : `to ${to}`} ${effectOfRelation(tie)} ${tie.state} ${tie.certain}`,
  );
  const spans = Array.from(alike.values(), (own) => {
    const ends = own.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
    return { own, top: ends[0] ?? 0, bottom: ends.at(-1) ?? 0 };
  });
  // Assign lanes in the order in which the spans end, so that short spans get the inner lanes and long ones the outer.
  const bottoms: number[] = [];
  const bundles = spans
    .sort((a, b) => a.bottom - b.bottom || b.top - a.top)
    .map(({ own, top, bottom }) => {
      const lane = bottoms.findIndex((taken) => taken <= top) + 1 || bottoms.length + 1;
      bottoms[lane - 1] = bottom;
      return { lines: own, lane };
    });
  return { rows, lines, bundles, lanes: bottoms.length };
}
