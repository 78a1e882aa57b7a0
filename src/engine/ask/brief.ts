import { compareText, unique } from '../../base/collections.js';
import { dateFinder } from '../../log/dates.js';
import { relationsOn } from '../../log/family.js';
import { changersOf, isInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { citationCounts } from '../../log/references/cited.js';
import type { Digest } from '../../record/prose.js';
import type { Deprecated, Headline } from '../../report/answers.js';
import { externalRecords, followedLogs, readAllLogs } from '../read/all-logs.js';
import { openCommits } from '../read/commits.js';
import { digestsOf } from '../read/texts.js';
import type { Run } from '../run.js';
import { recordsFor } from './decisions-for.js';
import { pathsInside } from './governing.js';
import { headlineOf } from './listing.js';

export interface Briefed extends Headline, Pick<Digest, 'decision' | 'addenda'> {
  date: string | null;
  /** The position by relevance, where 0 is the most relevant. */
  rank: number;
  /** Set if the record is only a suggestion: the files that it may apply to, and the reasons for the first file. */
  suggestion?: { files: string[]; reasons: string[] };
  /** The records listed in `changedBy`, each with its decision. */
  changes: (Headline & Pick<Digest, 'decision'> & { supersedes: boolean })[];
}

export interface Brief {
  /** The paths that were asked about. Empty means the whole repository. */
  paths: string[];
  /** With `paths`, sorted by relevance with the suggestions last. Without `paths`, in the order of the log. */
  decisions: Briefed[];
  deprecated: Deprecated[];
  /** `inForce` counts the records in force, and `others` counts the rest. */
  inForce: number;
  others: number;
}

/** Sorts our own records before external ones, then the most cited first, then the newest (by path) first. */
function mostCitedFirst(logs: LogSet, records: readonly DecisionRecord[]): DecisionRecord[] {
  const citations = citationCounts(logs, records);
  const isExternal = ({ log }: DecisionRecord): number => Number(log.external !== undefined);
  return records.toSorted(
    (a, b) =>
      isExternal(a) - isExternal(b) || (citations.get(b) ?? 0) - (citations.get(a) ?? 0) || compareText(b.path, a.path),
  );
}

/**
 * Returns the decisions in force. If paths are given, returns only those that govern them or are suggested for them.
 */
export async function brief(run: Run, typed: readonly string[]): Promise<Brief> {
  const given = pathsInside(run, typed);
  const paths = given.some((path) => path === '' || path === '/') ? [] : given;
  const commits = paths.length ? openCommits(run) : undefined;
  const version = await readAllLogs(run);
  const { logs } = version;
  const found = commits && (await recordsFor(run, version, paths, commits));
  const suggestions = new Map(found?.suggested.map(({ record, ...suggestion }) => [record, suggestion]));
  const governors = [...(found?.governors.keys() ?? []), ...suggestions.keys()];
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
    if (!decision) return [];
    const [date, changes, suggestion] = [dateOf(record), changesOf(record), suggestions.get(record)];
    return { ...headlineOf(logs, record), date, rank, decision, addenda, changes, ...(suggestion && { suggestion }) };
  });
  const deprecated = found?.deprecated ?? [];
  return { paths, decisions, deprecated, inForce: digests.size, others: records.length - digests.size };
}
