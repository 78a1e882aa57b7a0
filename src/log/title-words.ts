import { memoizeBounded } from '../base/collections.js';
import { WORD_IN_ANY_SCRIPT, withoutAccents } from '../base/scripts.js';
import { CODE, LINK } from '../formats/inline.js';
import { ENDING_OF_Y_WORD, INFLECTION_ENDING } from '../languages/en/log-words.js';
import { withoutForeignFiller } from '../languages/foreign/titles.js';
import { WORDS } from '../languages/registry.js';

const FILLER = new Set(WORDS.titles.filler);

/** Removes common English endings, so that "caching" matches "cache". */
function stem(word: string): string {
  if (word.length < 5) return word.length === 4 ? word.replace(/(?<!s)s$/, '') : word;
  return word
    .replace(ENDING_OF_Y_WORD, 'y')
    .replace(INFLECTION_ENDING, '')
    .replace(/([^aeiouls])\1$/, '$1');
}

/** Returns the word's stem, or '' for a filler word. */
const stemOf = memoizeBounded((word) => (FILLER.has(word) ? '' : stem(word)));

/**
 * Splits a title in any script into words. Text in a script without spaces is cut into overlapping pairs of letters.
 */
function wordsInAnyScript(title: string): string[] {
  return [...withoutAccents(title).toLowerCase().matchAll(WORD_IN_ANY_SCRIPT)].flatMap(([word, unspaced]) =>
    unspaced && word.length > 2 ? [...word.slice(1)].map((letter, index) => word[index] + letter) : word,
  );
}

/**
 * Matches any character except ASCII, common symbols, and the markers for code and links. Only text with such a
 * character needs Unicode classes, which are slow to compile.
 */
const MAY_BE_LETTER = new RegExp(
  String.raw`[^\0-\xa7\xab\xb0\xb1\xb7\xbb\xd7\u2010-\u2016\u2018-\u203d\u2190-\u22ff${CODE}${LINK}]`,
);

function wordsIn(title: string): string[] {
  const bare = MAY_BE_LETTER.test(title) ? title.normalize('NFKD').replace(/([a-zA-Z])[\u0300-\u036f]+/g, '$1') : title;
  return MAY_BE_LETTER.test(bare) ? wordsInAnyScript(title) : (bare.toLowerCase().match(/[a-z\d]+/g) ?? []);
}

/** Returns the stems of a text's meaningful words, without duplicates. */
export function stemsOf(text: string): string[] {
  const stems = new Set(wordsIn(text).map(stemOf));
  stems.delete('');
  return [...stems];
}

export const titleWords = memoizeBounded((written): readonly string[] =>
  stemsOf(withoutForeignFiller(written.slice(0, 600))),
);
