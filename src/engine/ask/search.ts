import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { termsOfText } from '../../languages/terms.js';
import { pathOf } from '../../log/ids.js';
import { inForceFor, isInForce, standingOf } from '../../log/in-force.js';
import { hasLabels, type Labels, unusedLabelNotes } from '../../log/labels.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { byProposalId } from '../../log/pick.js';
import { mayCite } from '../../log/references/cited.js';
import { possibleRecords } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { excerpter } from '../../log/search/excerpt.js';
import { MOST_WORDS, parseQuery, type Sought } from '../../log/search/query.js';
import { type Hit, NOT_IN_FORCE, rank, type Searched } from '../../log/search/ranking.js';
import type { Digest } from '../../record/prose.js';
import { scanWords } from '../../record/references/scan.js';
import type { Headline, SearchResult } from '../../report/answers.js';
import { externalRecords, readAllLogs } from '../read/all-logs.js';
import { digestsOf, proseOf } from '../read/texts.js';
import type { Run } from '../run.js';
import { headlineOf } from './listing.js';

export type Found = Hit & { record: DecisionRecord };

/** A record with no heading has its title from its file's name. */
export function withTitle({ title, facts }: DecisionRecord, digest: Digest): Searched {
  if (facts.title === title) return digest;
  const terms = termsOfText(title).trimEnd();
  const { length } = terms;
  return { terms: terms + digest.terms, titleEnd: length + digest.titleEnd, decisionEnd: length + digest.decisionEnd };
}

interface Findings {
  found: Found[];
  matches: number;
  excerptOf: ReturnType<typeof excerpter>;
}

export function find(digests: ReadonlyMap<DecisionRecord, Digest>, query: readonly Sought[], most: number): Findings {
  const records = [...digests.keys()];
  const { hits, matches, weightIn } = rank(
    Array.from(digests, ([record, digest]) => withTitle(record, digest)),
    query,
    most,
  );
  const found = hits.map((hit) => ({ ...hit, record: records[hit.index] as DecisionRecord }));
  return { found, matches, excerptOf: excerpter(weightIn) };
}

const hasEveryWord = ({ covered }: Hit): boolean => covered > 0.999;

/** The best few. Among them, a retired record follows what replaced it, and whatever is in force and has every word. */
export function best(logs: LogSet, found: readonly Found[], most: number): Found[] {
  const worth = ({ record, score }: Found): number => score * (isInForce(logs, record) ? 1 : NOT_IN_FORCE);
  const chosen = found
    .map((hit) => ({ ...hit, score: worth(hit) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most);
  const placeOf = ({ record }: Found, place: number): number => {
    if (standingOf(logs, record) !== 'retired') return place;
    const current = inForceFor(logs, record);
    const goesFirst = (other: Found): boolean =>
      current.includes(other.record) || (hasEveryWord(other) && isInForce(logs, other.record));
    return Math.max(place, chosen.findLastIndex(goesFirst) + 0.5);
  };
  return chosen
    .map((hit, place) => ({ hit, place: placeOf(hit, place) }))
    .sort((a, b) => a.place - b.place)
    .map(({ hit }) => hit);
}

/** `ADR-6` alone means that record, and then those that cite it. */
function namedBy(logs: LogSet, typed: string): DecisionRecord[] {
  const digits = /^\s*(?:adr\W?|(?=0))(\d{1,7})\s*$/i.exec(typed)?.[1];
  const named = digits
    ? logs.records.filter(({ number }) => number === Number(digits))
    : byProposalId(logs, typed.trim());
  return unique([...named, ...logs.records.filter((other) => named.some((one) => mayCite(logs, other, one)))]);
}

/** The same for `org:ADR-6`, or where there is no log of our own. */
function namedElsewhere(logs: LogSet, typed: string): DecisionRecord[] {
  const [reference] = logs.externals.length && /^\s*(?:[\w-]+[:/ ])?\S*\d\s*$/.test(typed) ? scanWords(typed) : [];
  const found = reference && resolveReference(logs, '', reference).external?.();
  return found ? [...possibleRecords(found)] : [];
}

export interface SearchAnswer {
  results: (SearchResult & { tags: string[] })[];
  /** How many records have any of the words. */
  matches: number;
  /** How many records were searched. */
  records: number;
  headlineAt(path: string): Headline | undefined;
  query: Sought[];
}

export async function search(run: Run, typed: string, most: number, labels: Labels = {}): Promise<SearchAnswer> {
  if (!typed.trim()) throw new UserError('there is nothing to search for', 'give some words, or a question');
  const version = await readAllLogs(run);
  const { logs } = version;
  const query = parseQuery(typed);
  if (!query.length) run.notes.add('every word of the query is too common to search for');
  if (query.length === MOST_WORDS) run.notes.add(`only the first ${MOST_WORDS} words of a query count`);
  // `--dir` asks for one folder.
  const all = [...logs.records, ...(run.scope.dirs === run.settings.dirs ? externalRecords(run.externals()) : [])];
  run.notes.add(...unusedLabelNotes({ records: all }, labels));
  const searched = all.filter((record) => hasLabels(record, labels));
  const { found, matches, excerptOf } = find(await digestsOf(run, version, searched), query, most);
  const named = [...namedBy(logs, typed), ...namedElsewhere(logs, typed)].filter((record) => hasLabels(record, labels));
  const records = named.length ? named.slice(0, most) : best(logs, found, most).map(({ record }) => record);
  const read = await proseOf(run, version, records);
  const results = records.map((record) => ({
    ...headlineOf(logs, record),
    tags: record.facts.tags ?? [],
    ...excerptOf(read(record)),
    current: inForceFor(logs, record).map(pathOf),
  }));
  const headlineAt = (path: string): Headline | undefined => {
    const record = all.find((one) => pathOf(one) === path);
    return record && headlineOf(logs, record);
  };
  return { results, matches: named.length || matches, records: searched.length, headlineAt, query };
}
