import stringSimilarity from 'string-similarity';
import { addTo, compareText, memoize } from '../base/collections.js';
import { hashOfLetters } from '../base/words.js';
import { WORDS } from '../languages/registry.js';
import type { DecisionRecord } from './model.js';
import { titleWords } from './title-words.js';

export interface Similar {
  record: DecisionRecord;
  /** The similarity of the titles, from 0 to 1. */
  score: number;
}

interface IndexedTitle {
  record: DecisionRecord;
  words: readonly string[];
}

/** Limits the work for one title, so that checking every title of a log takes linear time. */
const MOST_CANDIDATES = 60;
const MOST_SCORED = 8;
/** Words are matched by their first six letters, so that "postgres" finds "postgresql". */
const keyOf = (word: string): string => word.slice(0, 6);

/**
 * Hashes a set of words regardless of order, so that an identical title is found even if all of its words are common.
 */
function fingerprint(words: readonly string[]): number {
  return words.reduce((sum, word) => (sum + hashOfLetters(word)) & 0x3fffffff, 0);
}

/** Finds similar titles through the rare words that they share. */
export class TitleIndex {
  readonly #byKey = memoize((_key: string): IndexedTitle[] => []);
  readonly #holdersOf = memoize((word: string): IndexedTitle[] => this.#byKey(keyOf(word)));
  readonly #byWords = new Map<number, IndexedTitle[]>();
  readonly #size: number;

  constructor(records: readonly DecisionRecord[]) {
    this.#size = records.length;
    for (const record of records) {
      const entry = { record, words: this.#wordsOf(record.title) };
      for (const word of entry.words) this.#holdersOf(word).push(entry);
      addTo(this.#byWords, fingerprint(entry.words), entry);
    }
  }

  /** Returns the records whose titles score above `threshold`, most similar first. */
  similarTo(title: string, threshold: number, isExcluded?: (record: DecisionRecord) => boolean): Similar[] {
    const words = this.#wordsOf(title);
    if (!words.length) return [];
    let room = MOST_SCORED;
    // A score is at most the square root of the overlap, so filter by that first. `isExcluded` may be slow, so call it
    // late.
    return this.#candidates(words)
      .map((entry) => ({ entry, overlap: this.#overlap(words, entry.words) }))
      .filter(({ overlap }) => Math.sqrt(overlap) > threshold)
      .sort((a, b) => b.overlap - a.overlap)
      .filter(({ entry }) => room > 0 && !isExcluded?.(entry.record) && room--)
      .map(({ entry, overlap }) => ({ record: entry.record, score: this.#score(words, entry.words, overlap) }))
      .filter(({ score }) => score > threshold)
      .sort((a, b) => b.score - a.score || compareText(a.record.path, b.record.path));
  }

  /**
   * Returns a title's words without a generic phrase such as "Architecture Decision", which some logs put in every
   * title.
   */
  #wordsOf(title: string): readonly string[] {
    const topic = title.replace(WORDS.titles.kind, ' ');
    const words = titleWords(topic);
    return topic === title || words.length > 1 ? words : titleWords(title);
  }

  #count(word: string): number {
    return this.#holdersOf(word).length;
  }

  #candidates(words: readonly string[]): IndexedTitle[] {
    const found = new Set(this.#byWords.get(fingerprint(words))?.slice(0, MOST_SCORED));
    for (const word of words.toSorted((a, b) => this.#count(a) - this.#count(b))) {
      if (found.size >= MOST_CANDIDATES) break;
      for (const entry of this.#holdersOf(word).slice(found.size - MOST_CANDIDATES)) found.add(entry);
    }
    return [...found];
  }

  /** The more titles contain a word, the less it weighs. The two titles being compared are not counted. */
  readonly #weight = memoize((word: string): number => {
    const others = Math.max(0, this.#count(word) - 2);
    return Math.log(1 + (this.#size + 2) / (others + 2) ** 1.5) * (1 - others / (this.#size + 1)) ** 2;
  });

  /** Returns the weight of the words that two titles share, as a fraction of the weight of all their words. */
  #overlap(a: readonly string[], b: readonly string[]): number {
    let shared = 0;
    let total = 0;
    for (const words of [a, b]) {
      const others = words === a ? b : a;
      for (const word of words) {
        const weight = this.#weight(word);
        total += weight;
        const key = keyOf(word);
        if (key.length < 6 ? others.includes(word) : others.some((other) => other.startsWith(key))) shared += weight;
      }
    }
    return shared / total;
  }

  /**
   * Combines two measures. Comparing letter pairs tolerates rewording, and the weighted overlap keeps words that are
   * common in the log from dominating.
   */
  #score(a: readonly string[], b: readonly string[], overlap: number): number {
    // The Dice coefficient of the letter pairs. The library is unmaintained, so keep this as its only caller.
    return Math.sqrt(stringSimilarity.compareTwoStrings(a.toSorted().join(' '), b.toSorted().join(' ')) * overlap);
  }
}
