import { memoize, once } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { partsOf, termOf, termsOfText, termsOfWord, wordsToSearch } from '../../languages/terms.js';
import type { SearchableRecord } from '../search/ranking.js';

// Measures how similar the words of a file and a record are, by TF-IDF. A word weighs most if it is rare both in the
// log and in the code.

interface SourceText {
  path: string;
  text: string;
}

/** Similarity scores between a file and a record. Each is 0 if nothing is shared, and at most about 1. */
export interface WordLikeness {
  words: number;
  /** The score for pairs of adjacent words, as in `retry_budget` and "retry budget". */
  pairs: number;
  /** The score for the record's title alone. */
  title: number;
}

interface Comparison {
  /** The file's similarity to each record, in the order of the records. */
  likeness: WordLikeness[];
  /**
   * Returns the few shared words that count most for this record, as the file spells them. Words that also appear with
   * that spelling in the record's `text` are preferred.
   */
  wordsSharedWith(record: number, text: string): string[];
}

/** A word from the files or the record titles, or a pair of such words. */
interface Term {
  /** How often the term occurs in each record, keyed by the record's index. */
  inRecords: Map<number, number>;
  /** The indexes of the sample files that contain the term. */
  inSample: Set<number>;
  /** The pairs that start with this word, keyed by their second word. */
  pairs?: Map<Term, Term>;
}

type Counts = Map<Term, number>;
type TermCounts = { words: Counts; pairs: Counts };

/** How many times a word is counted, depending on where it appears. */
const TIMES = { title: 5, decision: 1.5, fileName: 5, folderName: 4, upperFolders: 1 };
/** Added to the length of each text, so that one word in a very short text cannot dominate the score. */
const PADDING = { file: 4, title: 0.1, recordChars: 700 };
const MOST_WORDS_NAMED = 4;
/**
 * Matches numbers, two-letter words and programming keywords, which make poor reasons to show. A keyword can score
 * high, because it is rare in a log and in code that is mostly in another language.
 */
const UNINFORMATIVE_WORD = /^(?:\d+|\w\w|self|cls|def|elif|str|func|nil|err|const|var|void|await|return|import)$/i;

const newTerm = (): Term => ({ inRecords: new Map(), inSample: new Set() });
const damped = (count: number): number => 1 + Math.log(count);

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function unitVector(counts: Counts, weightOf: (term: Term) => number, padding: number): Counts {
  const weights = Array.from(counts, ([term, count]) => [term, damped(count) * weightOf(term)] as const);
  const length = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, padding));
  return new Map(weights.map(([term, weight]) => [term, weight / length]));
}

/** The terms to look for. Collecting them first means that the records and the sample are scanned only once. */
class Vocabulary {
  readonly #words = new Map<string, Term>();

  get(word: string): Term | undefined {
    return this.#words.get(word);
  }

  /** Adds these space-separated terms and their pairs to the vocabulary, and counts them in `counted`. */
  learn(terms: string, times: number, counted: TermCounts = { words: new Map(), pairs: new Map() }): TermCounts {
    let previous: Term | undefined;
    for (const word of terms.split(' ')) {
      if (word.length < 2) continue;
      const term = this.#words.get(word) ?? newTerm();
      this.#words.set(word, term);
      add(counted.words, term, times);
      if (previous) {
        previous.pairs ??= new Map();
        const pair = previous.pairs.get(term) ?? newTerm();
        previous.pairs.set(term, pair);
        add(counted.pairs, pair, times);
      }
      previous = term;
    }
    return counted;
  }

  /** Calls `found` for each of these terms, and each pair of adjacent terms, that is in the vocabulary. */
  scan(terms: string, found: (term: Term) => void): void {
    let previous: Term | undefined;
    for (const word of terms.split(' ')) {
      if (word.length < 2) continue;
      const term = this.#words.get(word);
      const pair = term && previous?.pairs?.get(term);
      if (term) found(term);
      if (pair) found(pair);
      previous = term;
    }
  }
}

/** Returns the terms of a record's title, without the leading number. */
const titleOf = ({ terms, titleEnd }: SearchableRecord): string =>
  terms.slice(0, titleEnd).replace(/^(?: \d+(?= |$))+/, '');

function spellingsIn({ path, text }: SourceText, vocabulary: Vocabulary): Map<Term, string> {
  const spellings = new Map<Term, string>();
  for (const word of new Set(wordsToSearch(`${nameOf(path)} ${path} ${text}`)))
    for (const part of [...partsOf(word), word]) {
      const term = vocabulary.get(termOf(part));
      if (term && !spellings.has(term)) spellings.set(term, partsOf(part).length ? part : part.toLowerCase());
    }
  return spellings;
}

/**
 * Returns a function that compares the file at an index of `files` with every record. `sample` has the texts of some
 * other files, which show what words are common in this code base.
 */
export function compareWords(
  records: readonly SearchableRecord[],
  files: readonly SourceText[],
  sample: readonly string[],
): (file: number) => Comparison {
  const stem = memoize(termsOfWord);
  const vocabulary = new Vocabulary();
  const counted = files.map(({ path, text }) => {
    const own = vocabulary.learn(termsOfText(text, stem), 1);
    vocabulary.learn(termsOfText(nameOf(path).replace(/(?<=.)\.\w*$/, ''), stem), TIMES.fileName, own);
    vocabulary.learn(termsOfText(nameOf(folderOf(path)), stem), TIMES.folderName, own);
    return vocabulary.learn(termsOfText(folderOf(folderOf(path)), stem), TIMES.upperFolders, own);
  });
  const titles = records.map((record) => vocabulary.learn(titleOf(record), 1).words);
  for (const [place, { terms, titleEnd, decisionEnd }] of records.entries()) {
    vocabulary.scan(terms.slice(0, titleEnd), ({ inRecords }) => add(inRecords, place, TIMES.title));
    vocabulary.scan(terms.slice(titleEnd, decisionEnd), ({ inRecords }) => add(inRecords, place, TIMES.decision));
    vocabulary.scan(terms.slice(decisionEnd), ({ inRecords }) => add(inRecords, place, 1));
  }
  for (const [place, text] of sample.entries())
    vocabulary.scan(termsOfText(text, stem), ({ inSample }) => inSample.add(place));

  const rarity = (holders: number, all: number): number => 1 - Math.log(Math.max(holders, 1)) / Math.log(all + 2);
  const weightOf = ({ inRecords, inSample }: Term): number =>
    Math.sqrt(rarity(inRecords.size, records.length) * rarity(inSample.size, sample.length));
  const lengths = records.map(({ terms }) => Math.sqrt((terms.length + PADDING.recordChars) / 7));
  const titleVectors = titles.map((counts) => unitVector(counts, weightOf, PADDING.title));

  /** How much one term of the file adds to its similarity with the record at index `place`. */
  const shareOf = (term: Term, weight: number, count: number, place: number): number =>
    (weight * damped(count) * weightOf(term)) / (lengths[place] ?? 1);
  const sumsOf = (vector: Counts): Map<number, number> => {
    const sums = new Map<number, number>();
    for (const [term, weight] of vector)
      for (const [place, count] of term.inRecords) add(sums, place, shareOf(term, weight, count, place));
    return sums;
  };

  return (file) => {
    const own = counted[file] as TermCounts;
    const vector = unitVector(own.words, weightOf, PADDING.file);
    const [words, pairs] = [sumsOf(vector), sumsOf(unitVector(own.pairs, weightOf, PADDING.file))];
    const likeness = titleVectors.map((titleVector, place): WordLikeness => {
      let title = 0;
      for (const [term, weight] of titleVector) title += weight * (vector.get(term) ?? 0);
      return { words: words.get(place) ?? 0, pairs: pairs.get(place) ?? 0, title };
    });
    const spellings = once(() => spellingsIn(files[file] as SourceText, vocabulary));
    const wordsSharedWith = (place: number, text: string): string[] => {
      const shared = Array.from(vector, ([term, weight]) => {
        const count = term.inRecords.get(place);
        return { term, share: count ? shareOf(term, weight, count, place) : 0 };
      })
        .filter(({ share }) => share > 0)
        .sort((a, b) => b.share - a.share)
        .flatMap(({ term }) => spellings().get(term) ?? [])
        .slice(0, MOST_WORDS_NAMED * 5);
      const lower = text.toLowerCase();
      const informative = shared.filter((word) => !UNINFORMATIVE_WORD.test(word) && lower.includes(word.toLowerCase()));
      return (informative.length ? informative : shared).slice(0, MOST_WORDS_NAMED);
    };
    return { likeness, wordsSharedWith };
  };
}
