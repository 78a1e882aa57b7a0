import { once } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { WORDS } from '../registry.js';
import { NO_VALUES } from './clues.js';
import { gloss, has, type Role, type Word } from './gloss.js';
import { formsOf, lexiconsFor, listOf, unaccented, unitsOf } from './phrases.js';
import { hasOtherScript, phraseTest } from './traces.js';

// Questions about a short stretch of text, for which a lexicon's small words are enough.

function wordsIn(text: string, lexicon: Lexicon): Word[] {
  return gloss([{ symbol: 'words', text: text.slice(0, 1000), start: 0, end: text.length }], lexicon);
}

/** One character may be part of any word, so it counts only at the start. */
export function holdsWord(lexicon: Lexicon, text: string, role: Role): boolean {
  return wordsIn(text, lexicon).some(
    (word, index) => has(word, role) && word.origin !== 'borrowed' && (word.text.length > 1 || index === 0),
  );
}

const mayHoldNoValue = phraseTest(NO_VALUES);

/** Whether the text is nothing but one such phrase. */
export function isForeign(text: string, ...roles: ('none' | 'undecided')[]): boolean {
  return (text.length < 40 && mayHoldNoValue(text) ? lexiconsFor(text) : []).some((lexicon) => {
    const [word, another] = wordsIn(text, lexicon);
    return !another && word?.origin === 'own' && has(word, ...roles);
  });
}

/** Whether it says no more than "by … and … on". */
export function onlyJoins(lexicon: Lexicon, text: string): boolean {
  return wordsIn(text, lexicon).every((word) => has(word, 'by', 'byAfter', 'and', 'filler'));
}

/** "Former" in Korean, Japanese and Chinese. One letter is too little for a lexicon, but is clear right before an id. */
export const FORMER_SIGN = /(?<!\p{L})[구旧舊原] ?$/u;

/** Whether the writer of this sentence seems to know that what it cites no longer holds. */
export function speaksOfRetirement(sentence: string): boolean {
  const tells = (word: Word): boolean =>
    word.origin === 'own' &&
    word.text.length > 1 &&
    (has(word, 'gone', 'stands') ||
      word.verb?.relation === 'supersede' ||
      /^(?:deprecated|reverted|rejected)$/.test(word.status ?? ''));
  const isEnglish = unitsOf(sentence).some((unit) => WORDS.common.includes(unit));
  if (isEnglish && !hasOtherScript(sentence)) return false;
  return lexiconsFor(sentence).some(
    (lexicon) => (lexicon.script || !isEnglish) && wordsIn(sentence, lexicon).some(tells),
  );
}

const monthsInEnglish = once(() => {
  const spellings = lexicons().flatMap(({ months }) =>
    listOf(months).flatMap((month, order) =>
      formsOf(month).flatMap((form) =>
        [form, ...unaccented(form)].map((one) => [one, WORDS.dates.months[order]] as const),
      ),
    ),
  );
  return new Map(spellings);
});

/** The text is in lower case. */
export function withEnglishDates(text: string): string {
  return text
    .replace(/(\d) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?/, (_, year, month, day) =>
      [year, month, day].filter(Boolean).join('-'),
    )
    .replace(/[a-zà-ÿ]{3,}/g, (word) => monthsInEnglish().get(word) ?? word);
}
