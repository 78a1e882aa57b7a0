import { groupBy, memoize, tally } from '../../base/collections.js';
import type { Digest } from '../../record/prose.js';
import { formsOf, type Occurrence, occurrenceFinder, type QueryWordForm } from './occurrences.js';
import type { QueryWord } from './query.js';

// Ranks records by BM25 over their fields, with a bonus for words in a record's head (see `LEAD`) and for words that
// are close together. The constants were fitted to questions about public logs: docs/reference/measurements.md has the method.

export type SearchableRecord = Pick<Digest, 'terms' | 'titleEnd' | 'decisionEnd'>;

export interface Hit {
  /** The record's index among the records that were searched. */
  index: number;
  score: number;
  /**
   * The share of the query's weight that the record matches, not counting related words. `covered` is for the whole
   * record, and `coveredAtOnce` for its best passage.
   */
  covered: number;
  coveredAtOnce: number;
}

export interface Ranking {
  /** The best hits, highest score first. */
  hits: Hit[];
  /** The indexes of all matching records. */
  matching: number[];
  /**
   * `unmatched` has the query's topic words that no record has in any form. `onlyRelated` has those that match only
   * through a related or longer word.
   */
  unmatched: string[];
  onlyRelated: string[];
  /** Returns how much of the query's weight the best passage in `terms` matches. */
  weightIn(terms: string): number;
}

const FIELD = { title: 5, decision: 1.3, rest: 1 };
/**
 * The head of a record is its title, plus the first `chars` characters of its decision and of its other text. A match
 * in those characters counts `factor` times.
 */
const LEAD = { chars: 400, factor: 3 };
const BM25 = { saturation: 3, dilution: 0.6 };
/** An exponent below 1, so that one rare word does not outweigh several moderately rare ones. */
const RARITY_POWER = 0.7;
const FORM_WEIGHT = { same: 1, loose: 0.4, related: 0.6 };
const EVERYDAY_SHARE = 0.4;
const SECOND_FORM_SHARE = 0.3;
const PASSAGE = { chars: 200, share: 0.3 };
/**
 * This many top hits get a bonus for their best passage. The number is fixed, so that the order does not depend on the
 * limit.
 */
const HITS_WITH_PASSAGE_BONUS = 30;

type Weigh = (form: QueryWordForm) => number;

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/**
 * Returns a function that weighs a form by how few records have it. A loose or related form never weighs more than the
 * query word itself.
 */
function weigher(records: readonly Iterable<QueryWordForm>[]): Weigh {
  const holders = tally(records.flatMap((forms) => [...forms]));
  const ofWord = new Map(
    [...holders].flatMap(([{ word, kind }, count]) => (kind === 'same' ? [[word, count] as const] : [])),
  );
  return memoize((form) => {
    const count = Math.max(holders.get(form) ?? 0, ofWord.get(form.word) ?? 0);
    const rarity = Math.log(1 + (records.length - count + 0.5) / (count + 0.5)) ** RARITY_POWER;
    return rarity * FORM_WEIGHT[form.kind] * (form.word.isEveryday ? EVERYDAY_SHARE : 1);
  });
}

/** Sums the weights per query word: that of its best form, plus `secondShare` of its second best. */
function sumOverWords(forms: Iterable<QueryWordForm>, weigh: Weigh, secondShare = 0): number {
  let total = 0;
  for (const own of groupBy(forms, ({ word }) => word).values()) {
    const [first = 0, second = 0] = own.map(weigh).sort((a, b) => b - a);
    total += first + secondShare * second;
  }
  return total;
}

function bestPassage(found: readonly Occurrence[], weigh: Weigh): number {
  const near = new Map<QueryWordForm, number>();
  let best = 0;
  for (const { at, form } of found.toSorted((a, b) => a.at - b.at)) {
    for (const [other, seen] of near) if (at - seen > PASSAGE.chars) near.delete(other);
    const isNew = !near.has(form);
    near.set(form, at);
    if (isNew) best = Math.max(best, sumOverWords(near.keys(), weigh));
  }
  return best;
}

interface FormCounts {
  counts: Map<QueryWordForm, number>;
  inHead: Set<QueryWordForm>;
}

function count(
  { terms, titleEnd, decisionEnd }: SearchableRecord,
  found: readonly Occurrence[],
  usualLength: number,
): FormCounts {
  const dilution = 1 - BM25.dilution + (BM25.dilution * terms.length) / usualLength;
  const counted: FormCounts = { counts: new Map(), inHead: new Set() };
  for (const { at, form } of found) {
    const isInHead = at < (at < decisionEnd ? titleEnd : decisionEnd) + LEAD.chars;
    const inBody = ((at < decisionEnd ? FIELD.decision : FIELD.rest) * (isInHead ? LEAD.factor : 1)) / dilution;
    counted.counts.set(form, (counted.counts.get(form) ?? 0) + (at < titleEnd ? FIELD.title : inBody));
    if (isInHead) counted.inHead.add(form);
  }
  return counted;
}

const isLiteral = ({ kind }: QueryWordForm): boolean => kind !== 'related';

/**
 * Returns the forms that make the record a match. A related word counts only in the record's head, where it shows the
 * record's topic.
 */
const matchesOf = ({ counts, inHead }: FormCounts): QueryWordForm[] =>
  [...counts.keys()].filter((form) => isLiteral(form) || inHead.has(form));

/** Ranks the records, and returns the best `most` plus some extra for a caller that reorders them. */
export function rank(records: readonly SearchableRecord[], query: readonly QueryWord[], most: number): Ranking {
  const forms = formsOf(query);
  const occurrencesIn = occurrenceFinder(forms);
  const usualLength = sum(records.map(({ terms }) => terms.length)) / records.length;
  const counted = records.map((record) => count(record, occurrencesIn(record.terms), usualLength));
  const weigh = weigher(counted.map(({ counts }) => counts.keys()));
  // Weigh matches in the head separately, because a word that every record has may still be rare in the heads.
  const weighInHead = weigher(counted.map(({ inHead }) => inHead));
  const scored = counted.flatMap(({ counts, inHead }, index) => {
    const literal = [...counts.keys()].filter(isLiteral);
    if (!matchesOf({ counts, inHead }).some(({ word }) => word.isSubject)) return [];
    const saturated = (form: QueryWordForm): number => {
      const times = counts.get(form) ?? 0;
      return (weigh(form) * times * (BM25.saturation + 1)) / (times + BM25.saturation);
    };
    return {
      index,
      literal,
      score: sumOverWords(counts.keys(), saturated, SECOND_FORM_SHARE) + sumOverWords(inHead, weighInHead),
    };
  });

  const words = forms.filter(({ kind }) => kind === 'same');
  const whole = sum(words.map(weigh));
  const hits = scored
    .sort((a, b) => b.score - a.score)
    .slice(0, most + HITS_WITH_PASSAGE_BONUS)
    .map(({ index, literal, score }, place): Hit => {
      const found = occurrencesIn(records[index]?.terms ?? '');
      const together = bestPassage(
        found.filter(({ form }) => isLiteral(form)),
        weigh,
      );
      const had = words.filter(({ word }) => literal.some((form) => form.word === word));
      return {
        index,
        score: score + (place < HITS_WITH_PASSAGE_BONUS ? PASSAGE.share * together : 0),
        covered: sum(had.map(weigh)) / whole,
        coveredAtOnce: together / whole,
      };
    });
  const held = groupBy(new Set(counted.flatMap(matchesOf)), ({ word }) => word);
  const lacking = query.filter((word) => word.isSubject && !held.get(word)?.some(({ kind }) => kind === 'same'));
  return {
    hits: hits.sort((a, b) => b.score - a.score),
    matching: scored.map(({ index }) => index),
    unmatched: lacking.flatMap((word) => (held.has(word) ? [] : word.word)),
    onlyRelated: lacking.flatMap((word) => (held.has(word) ? word.word : [])),
    weightIn: (terms) => bestPassage(occurrencesIn(terms), weigh),
  };
}
