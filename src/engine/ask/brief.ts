import { compareText, tally, unique } from '../../base/collections.js';
import { dateFinder } from '../../log/dates.js';
import { relationsOn } from '../../log/family.js';
import { changersOf, isInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { citedBy } from '../../log/references/cited.js';
import type { Digest } from '../../record/prose.js';
import type { Headline } from '../../report/answers.js';
import { externalRecords, followedLogs, readAllLogs } from '../read/all-logs.js';
import { digestsOf } from '../read/texts.js';
import type { Run } from '../run.js';
import { governorsOf } from './decisions-for.js';
import { pathsInside } from './governing.js';
import { headlineOf } from './listing.js';

export interface Briefed extends Headline, Pick<Digest, 'decision' | 'addenda'> {
  date: string | null;
  /** 0 for the most relevant. */
  rank: number;
  /** The records of `changedBy`. */
  changes: (Headline & Pick<Digest, 'decision'> & { supersedes: boolean })[];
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

/** Our own come first. Then what other decisions build on matters most, and then what is recent. */
function mostCitedFirst(logs: LogSet, records: readonly DecisionRecord[]): DecisionRecord[] {
  const citations = tally(
    records.flatMap((record) =>
      [...citedBy(record.log.external?.logs() ?? logs, record)].filter((cited) => cited !== record),
    ),
  );
  const isExternal = ({ log }: DecisionRecord): number => Number(log.external !== undefined);
  return records.toSorted(
    (a, b) =>
      isExternal(a) - isExternal(b) || (citations.get(b) ?? 0) - (citations.get(a) ?? 0) || compareText(b.path, a.path),
  );
}

/** The decisions in force: all, or those that govern these paths. */
export async function brief(run: Run, typed: readonly string[]): Promise<Brief> {
  const version = await readAllLogs(run);
  const { logs } = version;
  const given = pathsInside(run, typed);
  const paths = given.some((path) => path === '' || path === '/') ? [] : given;
  const governors = paths.length ? [...governorsOf(run, version, paths).keys()] : [];
  const followed = run.scope.dirs === run.settings.dirs ? externalRecords(followedLogs(run)) : [];
  const records = unique([...logs.records, ...followed, ...governors]);
  const inForce = records.filter((record) => isInForce(logs, record));
  const digests = await digestsOf(run, version, inForce);
  const ranked = paths.length ? governors : mostCitedFirst(logs, inForce);
  const ranks = new Map(ranked.map((record, rank) => [record, rank]));
  const changesOf = (record: DecisionRecord): Briefed['changes'] =>
    changersOf(logs, record).flatMap((one) => {
      const decision = digests.get(one)?.decision;
      const supersedes = relationsOn(logs, record).some(
        ({ kind, certain, newer }) => kind === 'supersedes' && certain && newer === one,
      );
      return decision ? { ...headlineOf(logs, one), decision, supersedes } : [];
    });
  const dateOf = dateFinder();
  const decisions = (paths.length ? ranked : inForce).flatMap((record): Briefed | [] => {
    const { decision, addenda = [] } = digests.get(record) ?? {};
    const rank = ranks.get(record) ?? 0;
    return decision
      ? { ...headlineOf(logs, record), date: dateOf(record), rank, decision, addenda, changes: changesOf(record) }
      : [];
  });
  return { paths, decisions, inForce: digests.size, others: records.length - digests.size };
}
