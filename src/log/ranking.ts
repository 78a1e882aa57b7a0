import type { Digest } from '../record/digest.js';
import type { Sought } from './query.js';

// BM25 over a record's title, decision and the rest, and over its best passage. The terms are scanned and not
// indexed: for a log's size that takes less time than an index takes to load.

export type Searched = Pick<Digest, 'terms' | 'titleEnd' | 'decisionEnd'>;

export interface Hit {
  /** Among the records that were searched. */
  index: number;
  score: number;
  /** The share of the query's weight that the record has, and that one passage of it has. */
  covered: number;
  coveredAtOnce: number;
  /** How often it has the word that it has least often, where a title or decision counts for more. */
  emphasis: number;
}

interface Occurrence {
  at: number;
  word: number;
  /** 1 for the word itself, and less for another form. */
  likeness: number;
}

export const T = { title: 4, decision: 2, k: 1.2, b: 0.75, loose: 0.4, window: 200, passage: 0.5, titleBonus: 0.3 };

function likenessAt(terms: string, at: number, { term, isUnspaced }: Sought): number {
  const isWhole = terms.startsWith(term, at);
  if (isUnspaced) return isWhole ? 1 : T.loose;
  const opensWord = terms[at - 1] === ' ';
  if (opensWord && isWhole && terms[at + term.length] === ' ') return 1;
  // A short word is in too many others, unless it opens them. German joins its nouns.
  return /\d/.test(term) || term.length < (opensWord ? 4 : 6) || !(opensWord || isWhole) ? 0 : T.loose;
}

function occurrencesIn(terms: string, query: readonly Sought[]): Occurrence[] {
  const found: Occurrence[] = [];
  for (const [word, sought] of query.entries()) {
    const { root } = sought;
    for (let at = terms.indexOf(root); at >= 0; at = terms.indexOf(root, at + root.length)) {
      const likeness = likenessAt(terms, at, sought);
      if (likeness) found.push({ at, word, likeness });
    }
  }
  return found;
}

/** The most weight that any short stretch has, with each word counted once. */
function bestPassage(found: readonly Occurrence[], weights: readonly number[]): number {
  const latest = new Map<number, Occurrence>();
  let best = 0;
  for (const occurrence of found.toSorted((a, b) => a.at - b.at)) {
    const { at, word, likeness } = occurrence;
    const earlier = latest.get(word);
    if (!earlier || earlier.likeness <= likeness || at - earlier.at > T.window) latest.set(word, occurrence);
    let sum = 0;
    for (const one of latest.values()) if (at - one.at <= T.window) sum += (weights[one.word] ?? 0) * one.likeness;
    best = Math.max(best, sum);
  }
  return best;
}

export interface Ranking {
  /** The records that have any of the words, in their own order. */
  hits: Hit[];
  /** Of each word of the query. The fewer records have it, the more. */
  weights: number[];
}

export function rank(records: readonly Searched[], query: readonly Sought[]): Ranking {
  const found = records.map(({ terms }) => occurrencesIn(terms, query));
  const holders = query.map(() => 0);
  for (const own of found) {
    const best = query.map(() => 0);
    for (const { word, likeness } of own) best[word] = Math.max(best[word] ?? 0, likeness);
    for (const [word, likeness] of best.entries()) holders[word] = (holders[word] ?? 0) + likeness;
  }
  const weights = holders.map((count) => Math.log(1 + (records.length - count + 0.5) / (count + 0.5)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const usualLength = records.reduce((sum, { terms }) => sum + terms.length, 0) / records.length;
  const hits = records.flatMap(({ terms, titleEnd, decisionEnd }, index): Hit | [] => {
    const own = found[index] ?? [];
    if (!own.length) return [];
    const dilution = 1 - T.b + (T.b * terms.length) / usualLength;
    const [counts, inTitle] = [query.map(() => 0), query.map(() => 0)];
    for (const { at, word, likeness } of own) {
      counts[word] =
        (counts[word] ?? 0) + likeness * (at < titleEnd ? T.title : (at < decisionEnd ? T.decision : 1) / dilution);
      if (at < titleEnd) inTitle[word] = Math.max(inTitle[word] ?? 0, likeness);
    }
    const weighed = (share: (count: number, word: number) => number): number =>
      counts.reduce((sum, count, word) => sum + (weights[word] ?? 0) * share(count, word), 0);
    const passage = bestPassage(own, weights);
    const score = weighed((count, word) => (count * (T.k + 1)) / (count + T.k) + T.titleBonus * (inTitle[word] ?? 0));
    return {
      index,
      score: score + T.passage * passage,
      covered: weighed((count) => Number(count > 0)) / total,
      coveredAtOnce: passage / total,
      emphasis: Math.min(...counts.filter(Boolean)),
    };
  });
  return { hits, weights };
}

/** How much of the query's weight these terms have. */
export function weightIn(terms: string, query: readonly Sought[], weights: readonly number[]): number {
  return bestPassage(occurrencesIn(terms, query), weights);
}
