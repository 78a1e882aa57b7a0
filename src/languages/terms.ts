import { stemmer } from 'stemmer';
import { WORD_IN_ANY_SCRIPT, withoutAccents } from '../base/scripts.js';
import { ACRONYM_LIKE_STOP_WORD, BRITISH_ISE, FILLER, LOGGING_IN } from './en/search-words.js';
import { WORDS } from './registry.js';

// Turns words into search terms: in lower case, without accents, and without English endings.

const STOP_WORDS = new Set([...WORDS.titles.filler, ...FILLER]);
/** A longer word is assumed to be a hash or a key, and is not searchable. */
const LONGEST_WORD = 40;

/** Returns the search term for a word, or an empty string for a stop word. Acronyms such as "IT" and "US" are kept. */
export function termOf(word: string): string {
  const lower = word.toLowerCase().replaceAll('ß', 'ss');
  if (STOP_WORDS.has(lower) && !ACRONYM_LIKE_STOP_WORD.test(word)) return '';
  if (/^\d+$/.test(word)) return word.replace(/^0+(?=\d)/, '');
  if (!/^[a-z\d]+$/.test(lower)) return lower;
  if (word.length > LONGEST_WORD) return '';
  // Treat British `-ise` like `-ize`, and German `ue` like `ü`.
  return stemmer(lower.replace(BRITISH_ISE, 'iz')).replace(/(?<=[aou])e/g, '');
}

/**
 * Splits a text into words for a search. `C++` and `C#` stay distinct from `C`, and `e-mail` and `log-in` are one word
 * each. Text in a script without spaces stays in whole runs, inside which the search matches substrings.
 */
export function wordsToSearch(written: string): string[] {
  const text = written
    .replace(/(?<=\b[CF])(?:\+\+|#)/gi, (marks) => (marks === '#' ? 'sharp' : 'pp'))
    .replace(/(?<=(?:^|\s)e)-(?=[a-z]{4})/gi, '')
    .replace(LOGGING_IN, '$1in');
  return (/[^\0-\x7f]/.test(text) ? withoutAccents(text).match(WORD_IN_ANY_SCRIPT) : text.match(/[a-z\d]+/gi)) ?? [];
}

const PART_BOUNDARY = /(?<=[a-z])(?=[A-Z]|js$)|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

/**
 * Splits a compound name: `retryPolicy` into "retry" and "Policy", `nodejs` into "node" and "js". Empty for any other
 * word.
 */
export function partsOf(word: string): string[] {
  const parts = word.length > LONGEST_WORD ? [] : word.split(PART_BOUNDARY);
  return parts.length > 1 ? parts : [];
}

/** Returns the search terms of a word and of its parts, each followed by a space. */
export function termsOfWord(word: string): string {
  return [word, ...partsOf(word)]
    .map(termOf)
    .map((term) => term && `${term} `)
    .join('');
}

/** Returns all search terms of a text as one string, with a space on both sides of each term. */
export function termsOfText(text: string, termsOf = termsOfWord): string {
  return ` ${wordsToSearch(text)
    .map((word) => termsOf(word))
    .join('')}`;
}
