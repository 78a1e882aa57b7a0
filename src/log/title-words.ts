import { WORD_IN_ANY_SCRIPT, withoutAccents } from '../base/scripts.js';
import { withoutForeignFiller } from '../languages/foreign/titles.js';
import { WORDS } from '../languages/registry.js';

const FILLER = new Set(WORDS.titles.filler);

/** Takes the common English endings off, so that "caching" meets "cache". */
function stem(word: string): string {
  if (word.length < 5) return word.length === 4 ? word.replace(/(?<!s)s$/, '') : word;
  return word
    .replace(/(?:ies|ied)$/, 'y')
    .replace(/(?:ing|ed|es|(?<!s)s|e)$/, '')
    .replace(/([^aeiouls])\1$/, '$1');
}

/** Empty for a word that carries no meaning. */
export const stemOf = (word: string): string => (FILLER.has(word) ? '' : stem(word));

/** Scripts with no spaces are cut into pairs of letters. */
function wordsInAnyScript(title: string): string[] {
  return [...withoutAccents(title).toLowerCase().matchAll(WORD_IN_ANY_SCRIPT)].flatMap(([word, unspaced]) =>
    unspaced && word.length > 2 ? [...word.slice(1)].map((letter, index) => word[index] + letter) : word,
  );
}

/** The words of a title that carry its meaning. */
export function titleWords(written: string, stemmer = stemOf): string[] {
  const title = withoutForeignFiller(written.slice(0, 600));
  const words = /[^ -~]/.test(title) ? wordsInAnyScript(title) : (title.toLowerCase().match(/[a-z\d]+/g) ?? []);
  return words
    .map((word) => stemmer(word))
    .filter((word, index, stems) => word !== '' && stems.indexOf(word) === index);
}
