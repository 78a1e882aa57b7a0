import { compareText, groupBy, uniqueBy } from '../base/collections.js';
import { passiveOf, relationsAround } from '../log/family.js';
import type { DecisionRecord, Relation } from '../log/model.js';
import type { Site } from './site.js';

// A family is drawn as git draws a history: a row for each record, and lanes beside them. Unlike boxes in layers, that
// is as narrow for 300 records as for 3.

export interface Line {
  tie: Relation;
  from: number;
  to: number;
}

export const joinsNeighbours = ({ from, to }: Line): boolean => to === from + 1;

export interface Layout {
  /** Each below all that it supersedes or amends, and right below one of them where that can be. */
  rows: DecisionRecord[];
  lines: Line[];
  /** The lines that do not join neighbours, as they share a stretch of a lane. Lanes count from 1, next to the rows. */
  bundles: { lines: Line[]; lane: number }[];
  lanes: number;
}

/** The heirs of each record, the one with most descendants first. `members` are oldest first, more or less. */
function heirsByWeight(
  members: readonly DecisionRecord[],
  among: readonly Relation[],
): Map<DecisionRecord, DecisionRecord[]> {
  const later = groupBy(among, ({ older }) => older);
  const [weights, heirs] = [new Map<DecisionRecord, number>(), new Map<DecisionRecord, DecisionRecord[]>()];
  const weightOf = (record: DecisionRecord): number => weights.get(record) ?? 1;
  for (const record of members.toReversed()) {
    const own = (later.get(record) ?? []).map(({ newer }) => newer).reverse();
    own.sort((a, b) => weightOf(b) - weightOf(a));
    const weight = own.reduce((sum, heir) => sum + weightOf(heir), 1);
    heirs.set(record, own);
    weights.set(record, Math.min(members.length, weight));
  }
  return heirs;
}

/** A record follows its forebears, and its heirs follow it. Short branches go first, which keeps few lanes open. A loop is cut where it closes. */
function inOrder(members: readonly DecisionRecord[], among: readonly Relation[]): DecisionRecord[] {
  const [earlier, heirs] = [groupBy(among, ({ newer }) => newer), heirsByWeight(members, among)];
  const [seen, rows] = [new Set<DecisionRecord>(), new Set<DecisionRecord>()];
  const [next, waiting]: [DecisionRecord[], DecisionRecord[]] = [members.toReversed(), []];
  for (let record = next.pop(); record; record = waiting.pop() ?? next.pop()) {
    if (!seen.has(record)) {
      seen.add(record);
      waiting.push(record);
      const forebears = (earlier.get(record) ?? []).map(({ older }) => older).filter((one) => !seen.has(one));
      for (const one of forebears.sort((a, b) => compareText(b.path, a.path))) waiting.push(one);
    } else if (!rows.has(record)) {
      rows.add(record);
      for (const heir of heirs.get(record) ?? []) next.push(heir);
    }
  }
  return [...rows];
}

/** The published text may lack what the standing rests on, such as a hidden status. No line then says more than the pages do. */
function asShown(site: Site, tie: Relation): Relation {
  const retires = tie.certain && !tie.partial && tie.state === 'effective';
  return retires && site.standingOf(tie.older) !== 'retired' ? { ...tie, certain: false } : tie;
}

export function layOut(site: Site, members: ReadonlySet<DecisionRecord>): Layout {
  const { logs } = site;
  const sorted = [...members].sort((a, b) => compareText(a.path, b.path));
  // Two records get one line, and a certain relation goes first.
  const among = sorted.flatMap((record) => {
    const own = relationsAround(logs, record).filter(({ older }) => older !== record && members.has(older));
    own.sort((a, b) => Number(b.certain) - Number(a.certain));
    return uniqueBy(own, ({ older }) => older).map((tie) => asShown(site, tie));
  });
  const rows = inOrder(sorted, among);
  const rowOf = new Map(rows.map((record, row) => [record, row]));
  const lines = among.map((tie) => ({ tie, from: rowOf.get(tie.older) ?? 0, to: rowOf.get(tie.newer) ?? 0 }));

  // Like ties of one record share a lane.
  const degree = (record: DecisionRecord): number => relationsAround(logs, record).length;
  const alike = groupBy(
    lines.filter((line) => !joinsNeighbours(line)),
    ({ tie, from, to }) =>
      `${degree(tie.older) > degree(tie.newer) ? `from ${from}` : `to ${to}`} ${passiveOf(tie)} ${tie.state} ${tie.certain}`,
  );
  const spans = Array.from(alike.values(), (own) => {
    const ends = own.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
    return { own, top: ends[0] ?? 0, bottom: ends.at(-1) ?? 0 };
  });
  // Short spans end first, and so lie inside the long ones.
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
