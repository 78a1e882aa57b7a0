import { memoize, once } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { partsOf, termOf, termsOfText, termsOfWord, wordsToSearch } from '../../languages/terms.js';
import type { Searched } from '../search/ranking.js';

// How alike a file and a record are in their words, by TF-IDF. A word counts if it is rare both in the log and in the code.

export interface SourceText {
  path: string;
  text: string;
}

/** Each is 0 where nothing is shared, and about 1 at most. */
export interface Likeness {
  words: number;
  /** Of two words in a row, as in `retry_budget` and "retry budget". */
  pairs: number;
  /** Of the record's title alone. */
  title: number;
}

export interface Comparison {
  /** In the order of the records. */
  likeness: Likeness[];
  /** The few words that count most for this record, as the file spells them. Those that its text spells alike come first. */
  wordsSharedWith(record: number, text: string): string[];
}

/** A word of the files or the titles, or a pair of such words. */
interface Term {
  /** How often each record has it, by the record's place. */
  inRecords: Map<number, number>;
  /** The places of the sample files that have it. */
  inSample: Set<number>;
  /** Its pairs, by their second word. */
  pairs?: Map<Term, Term>;
}

type Counts = Map<Term, number>;
type Counted = { words: Counts; pairs: Counts };

/** How many times a word counts in each place. */
const TIMES = { title: 5, decision: 1.5, fileName: 5, folderName: 4, upperFolders: 1 };
/** Added to the length of each text, so that one word of a very short text does not decide. */
const PADDING = { file: 4, title: 0.1, recordChars: 700 };
const MOST_WORDS_NAMED = 4;
/** A keyword is rare in a log, and in a repository whose code is mostly in another language. */
const SAYS_NOTHING = /^(?:\d+|\w\w|self|cls|def|elif|str|func|nil|err|const|var|void|await|return|import)$/i;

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

/** The terms that are looked for. The records and the sample are read once, for all of them. */
class Vocabulary {
  readonly #words = new Map<string, Term>();

  get(word: string): Term | undefined {
    return this.#words.get(word);
  }

  /** Takes in these terms, and counts them. */
  learn(terms: string, times: number, counted: Counted = { words: new Map(), pairs: new Map() }): Counted {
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

  /** Calls `found` for each of these terms that has been learnt, and for each such pair. */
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

/** Without the id in front. */
const titleOf = ({ terms, titleEnd }: Searched): string => terms.slice(0, titleEnd).replace(/^(?: \d+(?= |$))+/, '');

function spellingsIn({ path, text }: SourceText, vocabulary: Vocabulary): Map<Term, string> {
  const spellings = new Map<Term, string>();
  for (const word of new Set(wordsToSearch(`${nameOf(path)} ${path} ${text}`)))
    for (const part of [...partsOf(word), word]) {
      const term = vocabulary.get(termOf(part));
      if (term && !spellings.has(term)) spellings.set(term, partsOf(part).length ? part : part.toLowerCase());
    }
  return spellings;
}

/** `sample` holds the texts of some other files, which show what words any code here has. */
export function compareWords(
  records: readonly Searched[],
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

  /** What one term of the file adds to its likeness with a record. */
  const shareOf = (term: Term, weight: number, count: number, place: number): number =>
    (weight * damped(count) * weightOf(term)) / (lengths[place] ?? 1);
  const sumsOf = (vector: Counts): Map<number, number> => {
    const sums = new Map<number, number>();
    for (const [term, weight] of vector)
      for (const [place, count] of term.inRecords) add(sums, place, shareOf(term, weight, count, place));
    return sums;
  };

  return (file) => {
    const own = counted[file] as Counted;
    const vector = unitVector(own.words, weightOf, PADDING.file);
    const [words, pairs] = [sumsOf(vector), sumsOf(unitVector(own.pairs, weightOf, PADDING.file))];
    const likeness = titleVectors.map((titleVector, place): Likeness => {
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
      const telling = shared.filter((word) => !SAYS_NOTHING.test(word) && lower.includes(word.toLowerCase()));
      return (telling.length ? telling : shared).slice(0, MOST_WORDS_NAMED);
    };
    return { likeness, wordsSharedWith };
  };
}
