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

/** A change of script often ends a word. Korean has spaces, but joins its particles to the word in front. */
const WORD =
  /([\u3400-\u9fff々]+|[\u3041-\u309f]+|[\u30a1-\u30faー]+|[\uac00-\ud7af]+|[\u0e00-\u0e7f]+)|(?:(?![\u3040-\ud7af])[\p{L}\p{M}\p{N}])+/gu;

/** Without accents. Scripts with no spaces are cut into pairs of letters. */
function wordsInAnyScript(title: string): string[] {
  const unaccented = title
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
  return [...unaccented.toLowerCase().matchAll(WORD)].flatMap(([word, unspaced]) =>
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
