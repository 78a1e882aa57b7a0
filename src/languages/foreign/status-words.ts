import { memoize } from '../../base/collections.js';
import type { Lexicon, StatusWord } from '../lexicon.js';
import { STATUSES } from './clues.js';
import { Dictionary, isAlsoEnglish, lexiconsFor, spellingsOf, unitsOf } from './phrases.js';
import { phraseTest } from './quick-tests.js';

const statusesOf = memoize(({ statuses }: Lexicon) => {
  const dictionary = new Dictionary<{ word: StatusWord; spelling: string }>();
  for (const [word, phrases] of Object.entries(statuses))
    for (const spelling of spellingsOf(phrases)) dictionary.add(spelling, { word: word as StatusWord, spelling });
  return dictionary;
});

interface ForeignStatus {
  word: StatusWord;
  /** The status as the lexicon spells it. */
  spelling: string;
  /** The number of words in the status phrase. */
  length: number;
}

/** Returns the longest status phrase of this language at the start of the words. */
export function statusOfLexicon(lexicon: Lexicon, words: readonly string[]): ForeignStatus | undefined {
  const counts = words.slice(0, 6).map((_, index) => unitsOf(words.slice(0, index + 1).join(' ')).length);
  const matches = statusesOf(lexicon).matchesAt(unitsOf(words.slice(0, 6).join(' ')), 0);
  const { end = 0, meanings: [meaning] = [] } = matches.find((match) => counts.includes(match.end)) ?? {};
  return meaning && { ...meaning, length: counts.indexOf(end) + 1 };
}

const mayContainStatus = phraseTest(STATUSES);

export function foreignStatusAt(words: readonly string[]): ForeignStatus | undefined {
  if (!mayContainStatus(words.join(' '))) return undefined;
  return lexiconsFor(words.join(' '))
    .map((lexicon) => {
      const found = statusOfLexicon(lexicon, words);
      return found && !isAlsoEnglish(lexicon, words.slice(0, found.length)) ? found : undefined;
    })
    .find(Boolean);
}
