import { once, uniqueBy } from '../base/collections.js';
import { withoutForeignFiller } from '../languages/foreign/titles.js';
import { termOf, wordsToSearch } from '../languages/terms.js';

/** One word of a query, and how to find it among a record's terms. */
export interface Sought {
  term: string;
  /** What its other forms, and longer words made of it, have in common with it. */
  root: string;
  /** Its script has no spaces, so it is found inside any run of letters. */
  isUnspaced: boolean;
}

const MOST_WORDS = 32;
const UNSPACED = /^[\u0e00-\u0e7f\u3040-\ud7af]/;
const HIRAGANA = /^[\u3041-\u309f]+$/;

const segmenter = once(() => new Intl.Segmenter('zh', { granularity: 'word' }));

/** A run of Chinese characters or Thai is several words. One character says little, so it is joined to the word in front. */
function splitRun(run: string): string[] {
  if (!/^[\u0e00-\u0e7f\u3400-\u9fff]/.test(run)) return [run];
  const words = Array.from(segmenter().segment(run), ({ segment }) => segment);
  return words.map((word, index) => {
    const [before = '', after = ''] = [words[index - 1], words[index + 1]];
    return word.length > 1 ? word : before ? before.slice(-1) + word : word + after.slice(0, 1);
  });
}

function sought(term: string): Sought {
  const isUnspaced = UNSPACED.test(term);
  const shortest = /^[\uac00-\ud7af]/.test(term) ? 2 : isUnspaced ? 3 : 5;
  return { term, isUnspaced, root: /\d/.test(term) ? term : term.slice(0, Math.max(shortest, term.length - 2)) };
}

/** The words of a query that carry its meaning. */
export function parseQuery(query: string): Sought[] {
  const typed = query.slice(0, 1000);
  const words = [withoutForeignFiller(typed), typed].map(wordsToSearch).find(({ length }) => length) ?? [];
  // Japanese writes its particles and endings in hiragana.
  const meant = words.every((word) => HIRAGANA.test(word)) ? words : words.filter((word) => !HIRAGANA.test(word));
  const terms = meant.flatMap(splitRun).map(termOf).filter(Boolean);
  return uniqueBy(terms.map(sought), ({ term }) => term).slice(0, MOST_WORDS);
}
