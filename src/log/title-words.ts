import { memoize } from '../base/collections.js';
import { wordsOf } from '../base/text.js';

const FILLER = new Set(
  `a an the and or of for to in on at by with from into as via per under over is are be do does we our us it its this that
  how what which should can could would will when where why who shall must use using used adr adrs`.split(/\s+/),
);

/** Takes the common English endings off, so that "caching" meets "cache". */
function stem(word: string): string {
  if (word.length < 5) return word.length === 4 ? word.replace(/(?<!s)s$/, '') : word;
  return word
    .replace(/(?:ies|ied)$/, 'y')
    .replace(/(?:ing|ed|es|(?<!s)s|e)$/, '')
    .replace(/([^aeiouls])\1$/, '$1');
}

const stemOf = memoize((word: string): string => (FILLER.has(word) ? '' : stem(word)));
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
export function titleWords(written: string): string[] {
  const title = written.slice(0, 600);
  const words = /[^ -~]/.test(title) ? wordsInAnyScript(title) : (title.toLowerCase().match(/[a-z\d]+/g) ?? []);
  return words.map(stemOf).filter((word, index, stems) => word !== '' && stems.indexOf(word) === index);
}
