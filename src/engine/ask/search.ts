import { UserError } from '../../base/errors.js';
import { nameOf } from '../../base/paths.js';
import { listed, shorten } from '../../base/prose.js';
import { PROPOSING } from '../../languages/en/search-words.js';
import { isRetired } from '../../languages/status.js';
import { termOf, termsOfWord, wordsToSearch } from '../../languages/terms.js';
import { excerpter } from '../../log/excerpt.js';
import { idOf } from '../../log/ids.js';
import { inForceFor, isInForce, successorsOf } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { parseQuery, type Sought } from '../../log/query.js';
import { type Hit, rank, type Searched } from '../../log/ranking.js';
import type { Digest } from '../../record/prose.js';
import type { SearchResult } from '../../report/answers.js';
import { digestsOf, proseOf } from '../read/texts.js';
import { readLogs, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { headlineOf } from './listing.js';

type Found = Hit & { record: DecisionRecord };

/** A record with no heading has its title from its file's name. */
function withTitle({ title, facts }: DecisionRecord, digest: Digest): Searched {
  if (facts.title === title) return digest;
  const terms = ` ${wordsToSearch(title).map(termsOfWord).join('').trimEnd()}`;
  const { length } = terms;
  return { terms: terms + digest.terms, titleEnd: length + digest.titleEnd, decisionEnd: length + digest.decisionEnd };
}

interface Findings {
  found: Found[];
  matches: number;
  excerptOf: ReturnType<typeof excerpter>;
}

function find(digests: ReadonlyMap<DecisionRecord, Digest>, query: readonly Sought[], most: number): Findings {
  const records = [...digests.keys()];
  const { hits, matches, weightIn } = rank(
    Array.from(digests, ([record, digest]) => withTitle(record, digest)),
    query,
    most,
  );
  const found = hits.map((hit) => ({ ...hit, record: records[hit.index] as DecisionRecord }));
  return { found, matches, excerptOf: excerpter(weightIn) };
}

/** What is left of the score of a record that is not in force. */
const NOT_IN_FORCE = 0.9;

const hasEveryWord = ({ covered }: Hit): boolean => covered > 0.999;

/** The best few. Among them, a retired record follows what replaced it, and whatever is in force and has every word. */
export function best(logs: LogSet, found: readonly Found[], most: number): Found[] {
  const worth = ({ record, score }: Found): number => score * (isInForce(logs, record) ? 1 : NOT_IN_FORCE);
  const chosen = found
    .map((hit) => ({ ...hit, score: worth(hit) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most);
  const placeOf = ({ record }: Found, place: number): number => {
    if (!isRetired(record.status)) return place;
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

/** `ADR-6` alone means that record, and then those that speak of it. */
function namedBy({ records }: LogSet, typed: string): DecisionRecord[] {
  const digits = /^\s*(?:adr\W?)?(\d{1,7})\s*$/i.exec(typed)?.[1];
  return records.filter(({ number }) => digits && number === Number(digits));
}

export interface SearchAnswer {
  results: SearchResult[];
  /** How many records have any of the words. */
  matches: number;
  logs: LogSet;
  query: Sought[];
}

export async function search(run: Run, typed: string, most: number): Promise<SearchAnswer> {
  if (!typed.trim()) throw new UserError('there is nothing to search for', 'give some words, or a question');
  const version = await readLogs(run);
  const { logs } = version;
  const query = parseQuery(typed);
  if (!query.length) run.notes.add('every word of the query is too common to search for');
  const { found, matches, excerptOf } = find(await digestsOf(run, version), query, most);
  const matching = new Set([...namedBy(logs, typed), ...best(logs, found, most).map(({ record }) => record)]);
  const records = [...matching].slice(0, most);
  const read = await proseOf(run, version, records);
  const results = records.map((record) => ({
    ...headlineOf(record),
    ...excerptOf(read(record)),
    current: inForceFor(logs, record).map(({ path }) => path),
  }));
  return { results, matches: Math.max(matches, matching.size), logs, query };
}

const MOST_SETTLING = 4;
/** The least shares, of the topic in a record and in one of its passages, and of the best score. */
const SETTLES = { atOnce: 0.5, covered: 0.65, near: 0.6 };

/** Names the few records whose text deals with a topic. Those that are `known`, and what they replaced, need no word. */
export async function settledWarnings(
  run: Run,
  version: Version,
  topic: string,
  among: readonly DecisionRecord[],
  known: readonly DecisionRecord[],
): Promise<string[]> {
  const { logs } = version;
  const proposing = new Set(PROPOSING.map(termOf));
  const query = parseQuery(topic).filter(({ term, isEveryday }) => !isEveryday && !proposing.has(term));
  if (!query.length || !among.length) return [];
  const { found, excerptOf } = find(await digestsOf(run, version, among), query, MOST_SETTLING);
  const dealsWithIt = ({ coveredAtOnce, covered, score }: Hit): boolean =>
    coveredAtOnce >= SETTLES.atOnce && covered >= SETTLES.covered && score >= (found[0]?.score ?? 0) * SETTLES.near;
  const isNews = ({ record }: Found): boolean =>
    ![record, ...successorsOf(logs, record)].some((one) => known.includes(one));
  const records = best(logs, found.filter(dealsWithIt).filter(isNews), MOST_SETTLING).map(({ record }) => record);
  const read = await proseOf(run, version, records);
  return records.map((record) => {
    const current = isInForce(logs, record) ? [] : inForceFor(logs, record).map(idOf);
    const standing = [
      record.status === 'none' ? [] : record.status,
      current.length ? `now ${listed(current)}` : [],
    ].flat();
    const name = `${nameOf(record.path)}${standing.length ? ` (${standing.join(', ')})` : ''}`;
    return `${name} already deals with this: "${shorten(excerptOf(read(record)).excerpt, 200)}"`;
  });
}
