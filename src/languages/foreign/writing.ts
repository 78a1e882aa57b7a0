import { mostCommon } from '../../base/collections.js';
import { wordsOf } from '../../base/words.js';
import type { Lexicon, StatusWord } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { formsOf, listOf } from './phrases.js';
import { statusOfLexicon } from './status-words.js';

export function lexiconOf(code: string | undefined): Lexicon | undefined {
  return code ? lexicons().find((lexicon) => lexicon.code === code) : undefined;
}

/** Returns the first language in which the text starts with a status. `likely` is tried first. */
export function lexiconOfStatus(written: string, likely: Lexicon | undefined): Lexicon | undefined {
  return [likely ?? [], lexicons()].flat().find((lexicon) => statusOfLexicon(lexicon, wordsOf(written)));
}

const FEMININE = /(?:[dt]a|ée)(?= |$)/;
const GENDERED = /^\S*(?:[dt][oa]|ée?)$/;

/** Returns the form of a phrase whose grammatical gender matches the first of these statuses that has a gender. */
export function withMatchingGender(phrase: string, lexicon: Lexicon | undefined, statuses: readonly string[]): string {
  const spellings = statuses.map((status) => lexicon && statusOfLexicon(lexicon, wordsOf(status))?.spelling);
  const model = spellings.find((spelling = '') => GENDERED.test(spelling)) ?? '';
  const forms = formsOf(phrase);
  return forms.find((form) => FEMININE.test(form) === FEMININE.test(model)) ?? forms[0] ?? phrase;
}

/**
 * Returns this language's word for a status: the one that the existing `statuses` use most, or else the lexicon's
 * first. Its gender follows the first existing status that has one.
 */
export function statusWordIn(lexicon: Lexicon, word: StatusWord, statuses: readonly string[]): string {
  const used = statuses.map((status) => statusOfLexicon(lexicon, wordsOf(status)));
  const usual = mostCommon(used.flatMap((found) => (found?.word === word ? found.spelling : [])));
  if (usual && !GENDERED.test(usual)) return usual;
  const phrases = listOf(lexicon.statuses[word]);
  return withMatchingGender(
    phrases.find((phrase) => formsOf(phrase).includes(usual ?? '')) ?? phrases[0] ?? '',
    lexicon,
    statuses,
  );
}
