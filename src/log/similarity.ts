import stringSimilarity from 'string-similarity';
import { addTo, compareText, memoize } from '../base/collections.js';
import { hashOf } from '../base/words.js';
import { WORDS } from '../languages/registry.js';
import type { DecisionRecord } from './model.js';
import { titleWords } from './title-words.js';

export interface Similar {
  record: DecisionRecord;
  /** From 0 to 1. */
  score: number;
}

interface Entry {
  record: DecisionRecord;
  words: readonly string[];
}

/** Bounds the work for one title, so that checking every title of a log takes linear time. */
const MOST_CANDIDATES = 60;
const MOST_SCORED = 8;
/** Words meet by their first letters, so that "postgres" finds "postgresql". */
const keyOf = (word: string): string => word.slice(0, 6);

/** The same for the same words in any order, so that an exact twin is found even when all of its words are common. */
function fingerprint(words: readonly string[]): number {
  return words.reduce((sum, word) => (sum + hashOf(word)) & 0x3fffffff, 0);
}

/** Finds similar titles through the rare words that they share. */
export class TitleIndex {
  readonly #byKey = memoize((_key: string): Entry[] => []);
  readonly #holdersOf = memoize((word: string): Entry[] => this.#byKey(keyOf(word)));
  readonly #byWords = new Map<number, Entry[]>();
  readonly #size: number;

  constructor(records: readonly DecisionRecord[]) {
    this.#size = records.length;
    for (const record of records) {
      const entry = { record, words: this.#wordsOf(record.title) };
      for (const word of entry.words) this.#holdersOf(word).push(entry);
      addTo(this.#byWords, fingerprint(entry.words), entry);
    }
  }

  /** The records more similar than `threshold`, most similar first. */
  similarTo(title: string, threshold: number, isExcluded?: (record: DecisionRecord) => boolean): Similar[] {
    const words = this.#wordsOf(title);
    if (!words.length) return [];
    let room = MOST_SCORED;
    // A score is at most the root of the overlap, and `isExcluded` may be slow.
    return this.#candidates(words)
      .map((entry) => ({ entry, overlap: this.#overlap(words, entry.words) }))
      .filter(({ overlap }) => Math.sqrt(overlap) > threshold)
      .sort((a, b) => b.overlap - a.overlap)
      .filter(({ entry }) => room > 0 && !isExcluded?.(entry.record) && room--)
      .map(({ entry, overlap }) => ({ record: entry.record, score: this.#score(words, entry.words, overlap) }))
      .filter(({ score }) => score > threshold)
      .sort((a, b) => b.score - a.score || compareText(a.record.path, b.record.path));
  }

  /** Some logs call every record an "Architecture Decision". */
  #wordsOf(title: string): readonly string[] {
    const topic = title.replace(WORDS.titles.kind, ' ');
    const words = titleWords(topic);
    return topic === title || words.length > 1 ? words : titleWords(title);
  }

  #count(word: string): number {
    return this.#holdersOf(word).length;
  }

  #candidates(words: readonly string[]): Entry[] {
    const found = new Set(this.#byWords.get(fingerprint(words))?.slice(0, MOST_SCORED));
    for (const word of words.toSorted((a, b) => this.#count(a) - this.#count(b))) {
      if (found.size >= MOST_CANDIDATES) break;
      for (const entry of this.#holdersOf(word).slice(found.size - MOST_CANDIDATES)) found.add(entry);
    }
    return [...found];
  }

  /** A word weighs less the more titles hold it. The two titles being compared do not count against it. */
  readonly #weight = memoize((word: string): number => {
    const others = Math.max(0, this.#count(word) - 2);
    return Math.log(1 + (this.#size + 2) / (others + 2) ** 1.5) * (1 - others / (this.#size + 1)) ** 2;
  });

  /** The share of both titles' weight that they have in common. */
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

  /** Letter pairs forgive rewording. The weights keep words that the whole log shares from deciding. */
  #score(a: readonly string[], b: readonly string[], overlap: number): number {
    // Dice similarity. The library is unmaintained, so this is its only caller.
    return Math.sqrt(stringSimilarity.compareTwoStrings(a.toSorted().join(' '), b.toSorted().join(' ')) * overlap);
  }
}
