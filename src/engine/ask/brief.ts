import { compareText, groupBy, tally, unique } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import { dateFinder } from '../../log/dates.js';
import { inForceFor, isInForce } from '../../log/in-force.js';
import { citedBy } from '../../log/lookup.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { Digest } from '../../record/prose.js';
import type { Headline } from '../../report/answers.js';
import { outsidePaths } from '../drift/outside-files.js';
import { digestsOf } from '../read/texts.js';
import { readLogs, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { governingIn, pathsInside } from './governing.js';
import { headlineOf } from './listing.js';

export interface Briefed extends Headline, Pick<Digest, 'decision' | 'addenda'> {
  date: string | null;
  /** 0 for the most relevant. */
  rank: number;
  /** The records in force that change a part of it. */
  changedBy: (Headline & Pick<Digest, 'decision'> & { how: 'amended' | 'superseded in part' })[];
}

export interface Brief {
  /** Empty for the whole repository. */
  paths: string[];
  /** For paths the most relevant first, and else in the order of the log. */
  decisions: Briefed[];
  /** How many records are in force, and how many are not. */
  inForce: number;
  others: number;
}

/** What governs a path itself comes before what governs some files in it. */
function governingFirst(run: Run, version: Version, paths: readonly string[]): DecisionRecord[] {
  const { logs } = version;
  const folders = paths.filter((path) => !logs.tree.files.has(path)).map((path) => path.replace(/\/$/, ''));
  const within = folders.length
    ? [...logs.tree.files.keys()].filter((file) => folders.some((folder) => isWithin(file, folder)))
    : [];
  const governed = governingIn(run, version, [...paths, ...outsidePaths(run, logs, within)]);
  const direct = governed
    .slice(0, paths.length)
    .flatMap(({ decisions }) => decisions.map(({ path }, place) => ({ path, place })))
    .sort((a, b) => a.place - b.place);
  const inside = [...tally(governed.flatMap(({ decisions }) => decisions.map(({ path }) => path)))].sort(
    (a, b) => b[1] - a[1],
  );
  const ordered = unique([...direct.map(({ path }) => path), ...inside.map(([path]) => path)]);
  return unique(
    [...paths, ...ordered].flatMap((path) => logs.byPath.get(path) ?? []).flatMap((one) => inForceFor(logs, one)),
  );
}

/** What other decisions build on matters most, and then what is recent. */
function mostCitedFirst(logs: LogSet, records: readonly DecisionRecord[]): DecisionRecord[] {
  const citations = tally(records.flatMap((record) => [...citedBy(logs, record)].filter((cited) => cited !== record)));
  return records.toSorted((a, b) => (citations.get(b) ?? 0) - (citations.get(a) ?? 0) || compareText(b.path, a.path));
}

/** The decisions in force: all, or those that govern these paths. */
export async function brief(run: Run, typed: readonly string[]): Promise<Brief> {
  const version = await readLogs(run);
  const { logs } = version;
  const given = pathsInside(run, typed);
  const paths = given.some((path) => path === '' || path === '/') ? [] : given;
  const inForce = logs.records.filter((record) => isInForce(logs, record));
  const digests = await digestsOf(run, version, inForce);
  const ranked = paths.length ? governingFirst(run, version, paths) : mostCitedFirst(logs, inForce);
  const ranks = new Map(ranked.map((record, rank) => [record, rank]));
  const changes = groupBy(
    [
      ...logs.supersessions
        .filter(({ state }) => state === 'effective')
        .map((pair) => ({ ...pair, how: 'superseded in part' as const })),
      ...logs.amendments.filter(({ pending }) => !pending).map((pair) => ({ ...pair, how: 'amended' as const })),
    ],
    ({ older }) => older,
  );
  const changedBy = (record: DecisionRecord): Briefed['changedBy'] => {
    const changers = (changes.get(record) ?? []).flatMap(({ newer, how }) =>
      inForceFor(logs, newer).map((one) => [one, how] as const),
    );
    return [...new Map(changers)].flatMap(([one, how]) => {
      const digest = one === record ? undefined : digests.get(one);
      return digest ? { ...headlineOf(one), how, decision: digest.decision } : [];
    });
  };
  const dateOf = dateFinder();
  const decisions = (paths.length ? ranked : inForce).flatMap((record): Briefed | [] => {
    const { decision, addenda = [] } = digests.get(record) ?? {};
    const rank = ranks.get(record) ?? 0;
    return decision
      ? { ...headlineOf(record), date: dateOf(record), rank, decision, addenda, changedBy: changedBy(record) }
      : [];
  });
  return { paths, decisions, inForce: digests.size, others: logs.records.length - digests.size };
}
