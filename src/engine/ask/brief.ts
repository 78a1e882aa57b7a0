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
  /** 0 for the most relevant. */
  rank: number;
  /** Set for a record that is only suggested: the files that it may bear on, and why it may on the first. */
  suggestion?: { files: string[]; reasons: string[] };
  /** The records of `changedBy`. */
  changes: (Headline & Pick<Digest, 'decision'> & { supersedes: boolean })[];
}

export interface Brief {
  /** Empty for the whole repository. */
  paths: string[];
  /** For paths the most relevant first, with the suggested ones last, and else in the order of the log. */
  decisions: Briefed[];
  deprecated: Deprecated[];
  /** How many records are in force, and how many are not. */
  inForce: number;
  others: number;
}

/** Our own come first. Then what other decisions build on matters most, and then what is recent. */
function mostCitedFirst(logs: LogSet, records: readonly DecisionRecord[]): DecisionRecord[] {
  const citations = citationCounts(logs, records);
  const isExternal = ({ log }: DecisionRecord): number => Number(log.external !== undefined);
  return records.toSorted(
    (a, b) =>
      isExternal(a) - isExternal(b) || (citations.get(b) ?? 0) - (citations.get(a) ?? 0) || compareText(b.path, a.path),
  );
}

/** The decisions in force: all, or those that govern these paths or may bear on them. */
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
