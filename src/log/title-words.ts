import { wordsOf } from '../base/words.js';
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

const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Without accents. Scripts with no spaces are cut into pairs of letters. */
function wordsInAnyScript(title: string): string[] {
  const unaccented = title
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
  return wordsOf(unaccented).flatMap((word) => {
    const letters = [...word];
    return UNSPACED_SCRIPT.test(word) && letters.length > 2
      ? letters.slice(1).map((letter, index) => letters[index] + letter)
      : word;
  });
}

/** The words of a title that carry its meaning. */
export function titleWords(written: string, stemmer = stemOf): string[] {
  const title = written.slice(0, 600);
  const words = /[^ -~]/.test(title) ? wordsInAnyScript(title) : (title.toLowerCase().match(/[a-z\d]+/g) ?? []);
  return words
    .map((word) => stemmer(word))
    .filter((word, index, stems) => word !== '' && stems.indexOf(word) === index);
}
