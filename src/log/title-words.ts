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

/** The words of a title that carry its meaning, without accents. Scripts with no spaces are cut into pairs of letters. */
export function titleWords(title: string): string[] {
  const text = title
    .slice(0, 600)
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
  const words = wordsOf(text).flatMap((word) =>
    /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word) && word.length > 2
      ? [...word].slice(1).map((letter, index, rest) => (index ? rest[index - 1] : [...word][0]) + letter)
      : word,
  );
  return [...new Set(words.filter((word) => !FILLER.has(word)).map(stem))];
}
