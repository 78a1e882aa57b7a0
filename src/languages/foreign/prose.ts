import { memoize } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import { WORDS } from '../registry.js';
import { isAlsoEnglish, lexiconsFor, spellingsOf, unitsOf } from './phrases.js';

const SAMPLE = 3000;
/**
 * A text counts as English if it has more than one common English word per this many characters. Real English prose has
 * about twice as many.
 */
const LETTERS_PER_ENGLISH_WORD = 70;
const ENGLISH = new Set(WORDS.common);
const ENGLISH_WORD = new RegExp(String.raw`\b(?:${WORDS.common.join('|')})\b`, 'gi');

export const isCommonEnglish = (word: string): boolean => ENGLISH.has(word);

/**
 * The words by which a language is detected. Headings and statuses are included, since a record may contain little
 * else.
 */
const vocabularyOf = memoize(({ common, names, statuses, script }: Lexicon) => {
  const phrases = [common, ...Object.values(names), ...Object.values(statuses)];
  return new Set(
    phrases
      .flatMap(spellingsOf)
      .map(unitsOf)
      .filter((units) => script || units.length === 1)
      .flat(),
  );
});

const englishWordsIn = (sample: string): number => sample.match(ENGLISH_WORD)?.length ?? 0;

export function seemsEnglish(sample: string, english = englishWordsIn(sample)): boolean {
  return english * LETTERS_PER_ENGLISH_WORD > sample.length;
}

/** Returns the language that most of a text is in. Undefined for English, or if there is too little evidence. */
export function proseLanguage(text: string): Lexicon | undefined {
  const sample = text.slice(0, SAMPLE);
  const english = englishWordsIn(sample);
  if (seemsEnglish(sample, english)) return undefined;
  const units = unitsOf(sample);
  const scores = lexiconsFor(sample).map((lexicon) => {
    const known = units.filter((unit) => vocabularyOf(lexicon).has(unit));
    const own = known.filter((unit) => !isAlsoEnglish(lexicon, [unit]));
    return { lexicon, score: own.length > english && new Set(own).size > 1 ? known.length + own.length : 0 };
  });
  return scores.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.lexicon;
}
