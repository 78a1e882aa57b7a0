import { once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import type { Lexicon } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { WORDS } from '../registry.js';
import { NO_VALUES } from './clues.js';
import { formsOf, lexiconsFor, listOf, unaccented, unitsOf } from './phrases.js';
import { hasOtherScript, phraseTest } from './quick-tests.js';
import { hasRole, type TaggedWord, tagWords, type WordRole } from './tagging.js';

// Tests on short texts that need only a lexicon's word lists, and no grammar.

function wordsIn(text: string, lexicon: Lexicon): TaggedWord[] {
  return tagWords([{ symbol: 'words', text: text.slice(0, 1000), start: 0, end: text.length }], lexicon);
}

/**
 * True if the text contains a word with this role. A single character may be part of any word, so it counts only at the
 * start.
 */
export function containsRoleWord(lexicon: Lexicon, text: string, role: WordRole): boolean {
  return wordsIn(text, lexicon).some(
    (word, index) => hasRole(word, role) && word.origin !== 'borrowed' && (word.text.length > 1 || index === 0),
  );
}

const mayContainNoValue = phraseTest(NO_VALUES);

/** True if the whole text is another language's phrase for "none" or "undecided", as selected by `roles`. */
export function isForeignEmptyValue(text: string, ...roles: ('none' | 'undecided')[]): boolean {
  return (text.length < 40 && mayContainNoValue(text) ? lexiconsFor(text) : []).some((lexicon) => {
    const [word, another] = wordsIn(text, lexicon);
    return !another && word?.origin === 'own' && hasRole(word, ...roles);
  });
}

/** True if the text has only linking words, such as those for "by", "and" and "on". */
export function hasOnlyLinkingWords(lexicon: Lexicon, text: string): boolean {
  return wordsIn(text, lexicon).every((word) => hasRole(word, 'by', 'byAfter', 'and', 'filler'));
}

/**
 * The character for "former" in Korean, Japanese and Chinese. One character is too ambiguous for a lexicon, but is
 * clear directly before an id.
 */
export const FORMER_SIGN = new LazyPattern(String.raw`(?<!\p{L})[구旧舊原] ?$`, 'u');

const RETIRING_STATUS = /^(?:deprecated|reverted|rejected)$/;

/** True if a sentence in another language suggests that its writer knows that the cited record is retired. */
export function mentionsRetirement(sentence: string): boolean {
  const isRetirementWord = (word: TaggedWord): boolean =>
    word.origin === 'own' &&
    word.text.length > 1 &&
    (hasRole(word, 'gone', 'stands') || word.verb?.relation === 'supersede' || RETIRING_STATUS.test(word.status ?? ''));
  const isEnglish = unitsOf(sentence).some((unit) => WORDS.common.includes(unit));
  if (isEnglish && !hasOtherScript(sentence)) return false;
  return lexiconsFor(sentence).some(
    (lexicon) => (lexicon.script || !isEnglish) && wordsIn(sentence, lexicon).some(isRetirementWord),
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

/**
 * Rewrites month names and East Asian dates so that the English date parser can read them. The text must be in lower
 * case.
 */
export function withEnglishDates(text: string): string {
  return text
    .replace(/(\d) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?/, (_, year, month, day) =>
      [year, month, day].filter(Boolean).join('-'),
    )
    .replace(/[a-zà-ÿ]{3,}/g, (word) => monthsInEnglish().get(word) ?? word);
}
