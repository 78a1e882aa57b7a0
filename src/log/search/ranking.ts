import { groupBy, memoize, tally } from '../../base/collections.js';
import type { Digest } from '../../record/prose.js';
import { type Form, formsOf, type Occurrence, occurrenceFinder } from './occurrences.js';
import type { Sought } from './query.js';

// BM25 over a record's fields, with more for the words of its head and for words that stand together. The constants
// were fitted to questions about public logs: docs/questions.md has the method.

export type Searched = Pick<Digest, 'terms' | 'titleEnd' | 'decisionEnd'>;

export interface Hit {
  /** Among the records that were searched. */
  index: number;
  score: number;
  /** The share of the query's weight that the record has in the query's own words, and that one passage of it has. */
  covered: number;
  coveredAtOnce: number;
}

export interface Ranking {
  /** The best, in order. */
  hits: Hit[];
  /** The places of all that were found. */
  matching: number[];
  /** The subject's words that no record has in any form, and those that records have only by a related or longer word. */
  unmatched: string[];
  onlyRelated: string[];
  /** How much of the query's weight the best passage of some terms has. */
  weightIn(terms: string): number;
}

const FIELD = { title: 5, decision: 1.3, rest: 1 };
/** The head of a record is its title, and this much of the terms of its decision and of the rest, which count more. */
const LEAD = { chars: 400, factor: 3 };
const BM25 = { saturation: 3, dilution: 0.6 };
/** Below 1, one rare word does not outweigh several telling ones. */
const RARITY_POWER = 0.7;
const LIKENESS = { same: 1, loose: 0.4, related: 0.6 };
const EVERYDAY_SHARE = 0.4;
const SECOND_FORM_SHARE = 0.3;
const PASSAGE = { chars: 200, share: 0.3 };
/** So many of the best get points for their best passage. The number is fixed, so that no limit changes the order. */
const READ_CLOSELY = 30;

type Weigh = (form: Form) => number;

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);

/** The fewer records have a form, the more it weighs, and never more than the word that it stands for. */
function weigher(records: readonly Iterable<Form>[]): Weigh {
  const holders = tally(records.flatMap((forms) => [...forms]));
  const ofWord = new Map(
    [...holders].flatMap(([{ word, kind }, count]) => (kind === 'same' ? [[word, count] as const] : [])),
  );
  return memoize((form) => {
    const count = Math.max(holders.get(form) ?? 0, ofWord.get(form.word) ?? 0);
    const rarity = Math.log(1 + (records.length - count + 0.5) / (count + 0.5)) ** RARITY_POWER;
    return rarity * LIKENESS[form.kind] * (form.word.isEveryday ? EVERYDAY_SHARE : 1);
  });
}

/** Each word of the query counts by its best form, and by a share of its next best. */
function overWords(forms: Iterable<Form>, weigh: Weigh, secondShare = 0): number {
  let total = 0;
  for (const own of groupBy(forms, ({ word }) => word).values()) {
    const [first = 0, second = 0] = own.map(weigh).sort((a, b) => b - a);
    total += first + secondShare * second;
  }
  return total;
}

function bestPassage(found: readonly Occurrence[], weigh: Weigh): number {
  const near = new Map<Form, number>();
  let best = 0;
  for (const { at, form } of found.toSorted((a, b) => a.at - b.at)) {
    for (const [other, seen] of near) if (at - seen > PASSAGE.chars) near.delete(other);
    const isNew = !near.has(form);
    near.set(form, at);
    if (isNew) best = Math.max(best, overWords(near.keys(), weigh));
  }
  return best;
}

interface Counted {
  counts: Map<Form, number>;
  inHead: Set<Form>;
}

function count({ terms, titleEnd, decisionEnd }: Searched, found: readonly Occurrence[], usualLength: number): Counted {
  const dilution = 1 - BM25.dilution + (BM25.dilution * terms.length) / usualLength;
  const counted: Counted = { counts: new Map(), inHead: new Set() };
  for (const { at, form } of found) {
    const isInHead = at < (at < decisionEnd ? titleEnd : decisionEnd) + LEAD.chars;
    const inBody = ((at < decisionEnd ? FIELD.decision : FIELD.rest) * (isInHead ? LEAD.factor : 1)) / dilution;
    counted.counts.set(form, (counted.counts.get(form) ?? 0) + (at < titleEnd ? FIELD.title : inBody));
    if (isInHead) counted.inHead.add(form);
  }
  return counted;
}

const isLiteral = ({ kind }: Form): boolean => kind !== 'related';

/** A related word is a match only in a record's head, where it says what the record is about. */
const matchesOf = ({ counts, inHead }: Counted): Form[] =>
  [...counts.keys()].filter((form) => isLiteral(form) || inHead.has(form));

/** The `most` best records, and a few more for whoever reorders them. */
export function rank(records: readonly Searched[], query: readonly Sought[], most: number): Ranking {
  const forms = formsOf(query);
  const occurrencesIn = occurrenceFinder(forms);
  const usualLength = sum(records.map(({ terms }) => terms.length)) / records.length;
  const counted = records.map((record) => count(record, occurrencesIn(record.terms), usualLength));
  const weigh = weigher(counted.map(({ counts }) => counts.keys()));
  // A word that every record has may still be in the head of few.
  const weighInHead = weigher(counted.map(({ inHead }) => inHead));
  const scored = counted.flatMap(({ counts, inHead }, index) => {
    const literal = [...counts.keys()].filter(isLiteral);
    if (!matchesOf({ counts, inHead }).some(({ word }) => word.isSubject)) return [];
    const saturated = (form: Form): number => {
      const times = counts.get(form) ?? 0;
      return (weigh(form) * times * (BM25.saturation + 1)) / (times + BM25.saturation);
    };
    return {
      index,
      literal,
      score: overWords(counts.keys(), saturated, SECOND_FORM_SHARE) + overWords(inHead, weighInHead),
    };
  });

  const words = forms.filter(({ kind }) => kind === 'same');
  const whole = sum(words.map(weigh));
  const hits = scored
    .sort((a, b) => b.score - a.score)
    .slice(0, most + READ_CLOSELY)
    .map(({ index, literal, score }, place): Hit => {
      const found = occurrencesIn(records[index]?.terms ?? '');
      const together = bestPassage(
        found.filter(({ form }) => isLiteral(form)),
        weigh,
      );
      const had = words.filter(({ word }) => literal.some((form) => form.word === word));
      return {
        index,
        score: score + (place < READ_CLOSELY ? PASSAGE.share * together : 0),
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
