import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { ID_ONLY_QUERY } from '../../languages/en/command-line-words.js';
import { termsOfText } from '../../languages/terms.js';
import { pathOf } from '../../log/ids.js';
import { inForceFor, standingOf } from '../../log/in-force.js';
import { hasLabels, type Labels, unusedLabelNotes } from '../../log/labels.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { packageLogsOf } from '../../log/packages.js';
import { byProposalId } from '../../log/pick.js';
import { mayCite } from '../../log/references/cited.js';
import { possibleRecords } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { excerpter } from '../../log/search/excerpt.js';
import { inOrder } from '../../log/search/order.js';
import { MOST_WORDS, parseQuery, type QueryWord } from '../../log/search/query.js';
import { type Hit, type Ranking, rank, type SearchableRecord } from '../../log/search/ranking.js';
import type { Digest } from '../../record/prose.js';
import { scanWords } from '../../record/references/scan.js';
import type { Headline, SearchResult } from '../../report/answers.js';
import { externalRecords, readAllLogs } from '../read/all-logs.js';
import { digestsOf, proseOf } from '../read/texts.js';
import type { Run } from '../run.js';
import { ADVICE_CHARS } from './advice.js';
import { headlineOf } from './listing.js';
import { adviceIn } from './show.js';

export type RecordHit = Hit & { record: DecisionRecord };

/** Adds the record's title to its search terms if they lack it, as when the title comes from the file name. */
export function withTitle({ title, facts }: DecisionRecord, digest: Digest): SearchableRecord {
  if (facts.title === title) return digest;
  const terms = termsOfText(title).trimEnd();
  const { length } = terms;
  return { terms: terms + digest.terms, titleEnd: length + digest.titleEnd, decisionEnd: length + digest.decisionEnd };
}

type MatchSummary = Pick<Ranking, 'unmatched' | 'onlyRelated'> & { matches: number };

interface SearchMatches extends MatchSummary {
  found: RecordHit[];
  excerptOf: ReturnType<typeof excerpter>;
}

/** Ranks the records against the query, and returns the hits with a summary of what matched. */
export function findHits(
  digests: ReadonlyMap<DecisionRecord, Digest>,
  query: readonly QueryWord[],
  most: number,
): SearchMatches {
  const records = [...digests.keys()];
  const { hits, matching, weightIn, ...summary } = rank(
    Array.from(digests, ([record, digest]) => withTitle(record, digest)),
    query,
    most,
  );
  const found = hits.map((hit) => ({ ...hit, record: records[hit.index] as DecisionRecord }));
  return { found, matches: matching.length, ...summary, excerptOf: excerpter(weightIn) };
}

/** Orders the hits, taking account of which records are in force, and keeps at most `most`. */
export function bestHits(logs: LogSet, found: readonly RecordHit[], most: number): RecordHit[] {
  const replaces = (newer: RecordHit, older: RecordHit): boolean =>
    inForceFor(logs, older.record).includes(newer.record);
  return inOrder(found, ({ record }) => standingOf(logs, record), replaces).slice(0, most);
}

/**
 * For a query that is only an id, such as `ADR-6`, returns that record and then the records that cite it. If `folder`
 * is in a package, that package's record is preferred.
 */
function namedBy(logs: LogSet, typed: string, folder: string): DecisionRecord[] {
  const digits = ID_ONLY_QUERY.exec(typed)?.[1];
  const holders = digits
    ? logs.records.filter(({ number }) => number === Number(digits))
    : byProposalId(logs, typed.trim());
  const near = holders.filter(({ log }) => packageLogsOf(logs, folder).includes(log));
  const named = near.length ? near : holders;
  return unique([...named, ...logs.records.filter((other) => named.some((one) => mayCite(logs, other, one)))]);
}

/** Returns the external record that a query names: by `org:ADR-6`, or by a bare id if we have no log of our own. */
function namedExternally(logs: LogSet, typed: string): DecisionRecord[] {
  const [reference] = logs.externals.length && /^\s*(?:[\w-]+[:/ ])?\S*\d\s*$/.test(typed) ? scanWords(typed) : [];
  const found = reference && resolveReference(logs, '', reference).external?.();
  return found ? [...possibleRecords(found)] : [];
}

export interface SearchAnswer extends MatchSummary {
  results: (SearchResult & { tags: string[] })[];
  /** How many records were searched. */
  records: number;
  headlineAt(path: string): Headline | undefined;
  query: QueryWord[];
}

export async function search(
  run: Run,
  typed: string,
  most: number,
  { active, ...labels }: Labels & { active?: boolean | undefined } = {},
): Promise<SearchAnswer> {
  if (!typed.trim()) throw new UserError('there is nothing to search for', 'give some words, or a question');
  const version = await readAllLogs(run);
  const { logs } = version;
  const query = parseQuery(typed);
  if (!query.length) run.notes.add('every word of the query is too common to search for');
  if (query.length === MOST_WORDS) run.notes.add(`only the first ${MOST_WORDS} words of a query count`);
  // With `--dir`, search only that folder and leave out the external logs.
  const all = [...logs.records, ...(run.scope.dirs === run.settings.dirs ? externalRecords(run.externals()) : [])];
  run.notes.add(...unusedLabelNotes({ records: all }, labels));
  const isWanted = (record: DecisionRecord): boolean =>
    hasLabels(record, labels) && !(active && standingOf(logs, record) === 'retired');
  const searched = all.filter(isWanted);
  const { found, excerptOf, ...summary } = findHits(await digestsOf(run, version, searched), query, most);
  const named = [...namedBy(logs, typed, run.repo.pathOf('.')), ...namedExternally(logs, typed)].filter(isWanted);
  const records = named.length ? named.slice(0, most) : bestHits(logs, found, most).map(({ record }) => record);
  const read = await proseOf(run, version, records);
  const results = records.map((record) => ({
    ...headlineOf(logs, record),
    tags: record.facts.tags ?? [],
    ...excerptOf(read(record)),
    current: inForceFor(logs, record).map(pathOf),
    ...adviceIn(record, read(record), ADVICE_CHARS),
  }));
  const headlineAt = (path: string): Headline | undefined => {
    const record = all.find((one) => pathOf(one) === path);
    return record && headlineOf(logs, record);
  };
  const counts = named.length ? { matches: named.length, unmatched: [], onlyRelated: [] } : summary;
  return { results, ...counts, records: searched.length, headlineAt, query };
}
