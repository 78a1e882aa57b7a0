import { mostCommon } from '../../base/collections.js';
import { wordsOf } from '../../base/words.js';
import type { Lexicon, StatusWord } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { formsOf, listOf } from './phrases.js';
import { statusOfLexicon } from './status-words.js';

export function lexiconOf(code: string | undefined): Lexicon | undefined {
  return code ? lexicons().find((lexicon) => lexicon.code === code) : undefined;
}

/** The first language, from `likely` on, in which this text opens with a status. */
export function lexiconOfStatus(written: string, likely: Lexicon | undefined): Lexicon | undefined {
  return [likely ?? [], lexicons()].flat().find((lexicon) => statusOfLexicon(lexicon, wordsOf(written)));
}

const FEMININE = /(?:[dt]a|ée)(?= |$)/;
const GENDERED = /^\S*(?:[dt][oa]|ée?)$/;

/** The form of a phrase that agrees with the first of these statuses that shows a gender. */
export function agreeing(phrase: string, lexicon: Lexicon | undefined, statuses: readonly string[]): string {
  const spellings = statuses.map((status) => lexicon && statusOfLexicon(lexicon, wordsOf(status))?.spelling);
  const model = spellings.find((spelling = '') => GENDERED.test(spelling)) ?? '';
  const forms = formsOf(phrase);
  return forms.find((form) => FEMININE.test(form) === FEMININE.test(model)) ?? forms[0] ?? phrase;
}

/** The word that these statuses use most for this one, or else the usual one. The first of them sets the gender. */
export function statusWordIn(lexicon: Lexicon, word: StatusWord, statuses: readonly string[]): string {
  const used = statuses.map((status) => statusOfLexicon(lexicon, wordsOf(status)));
  const usual = mostCommon(used.flatMap((found) => (found?.word === word ? found.spelling : [])));
  if (usual && !GENDERED.test(usual)) return usual;
  const phrases = listOf(lexicon.statuses[word]);
  return agreeing(
    phrases.find((phrase) => formsOf(phrase).includes(usual ?? '')) ?? phrases[0] ?? '',
    lexicon,
    statuses,
  );
}
