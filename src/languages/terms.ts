import { stemmer } from 'stemmer';
import { WORD_IN_ANY_SCRIPT, withoutAccents } from '../base/scripts.js';
import { FILLER, LOGGING_IN } from './en/search-words.js';
import { WORDS } from './registry.js';

// Words as a search compares them: in lower case, without accents and English endings.

const MEANINGLESS = new Set([...WORDS.titles.filler, ...FILLER]);
/** Anything longer is a hash or a key. */
const LONGEST_WORD = 40;

/** Empty for a word that carries no meaning. "IT" and "US" in capitals do. */
export function termOf(word: string): string {
  const lower = word.toLowerCase().replaceAll('ß', 'ss');
  if (MEANINGLESS.has(lower) && !/^(?:IT|US|CAN|WHO|AM|DO)$/.test(word)) return '';
  if (/^\d+$/.test(word)) return word.replace(/^0+(?=\d)/, '');
  if (!/^[a-z\d]+$/.test(lower)) return lower;
  if (word.length > LONGEST_WORD) return '';
  // British `-ise` is `-ize`, and German `ue` is `ü`.
  return stemmer(lower.replace(/(?<=.{3})is(?=e[sdr]?$|ing$|ations?$)/, 'iz')).replace(/(?<=[aou])e/g, '');
}

/** `C++` and `C#` are not `C`, and `e-mail` and `log-in` are one word each. A script with no spaces gives whole runs, which a search looks into. */
export function wordsToSearch(written: string): string[] {
  const text = written
    .replace(/(?<=\b[CF])(?:\+\+|#)/gi, (marks) => (marks === '#' ? 'sharp' : 'pp'))
    .replace(/(?<=(?:^|\s)e)-(?=[a-z]{4})/gi, '')
    .replace(LOGGING_IN, '$1in');
  return (/[^\0-\x7f]/.test(text) ? withoutAccents(text).match(WORD_IN_ANY_SCRIPT) : text.match(/[a-z\d]+/gi)) ?? [];
}

/** `retryPolicy` is also "retry" and "policy", and `nodejs` "node" and "js". */
export function partsOf(word: string): string[] {
  const parts = word.length > LONGEST_WORD ? [] : word.split(/(?<=[a-z])(?=[A-Z]|js$)|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
  return parts.length > 1 ? parts : [];
}

/** The terms of a word and of its parts, each with a space behind it. */
export function termsOfWord(word: string): string {
  return [word, ...partsOf(word)]
    .map(termOf)
    .map((term) => term && `${term} `)
    .join('');
}

/** With a space on both sides of each term. */
export function termsOfText(text: string, termsOf = termsOfWord): string {
  return ` ${wordsToSearch(text)
    .map((word) => termsOf(word))
    .join('')}`;
}
