import { unique } from '../../base/collections.js';
import type { Lexicon, Phrases } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { isAlsoEnglish, namesOf, spellingsOf, unaccented, unitsOf } from './phrases.js';

// Short extracts of the lexicons, for quick tests that avoid loading them for English records. The build replaces this
// module with its computed values, so it may export only plain data.

/**
 * Returns a short search key for each phrase: its longest word that is not also English, or in a non-Latin script its
 * first two characters.
 */
function cluesTo(lexicon: Lexicon, phrases: readonly Phrases[]): string[] {
  return phrases
    .flatMap(spellingsOf)
    .flatMap((spelling) => [spelling, ...unaccented(spelling)])
    .flatMap((spelling) => {
      const units = unitsOf(spelling.replace(/ ….*/, ''));
      if (lexicon.script) return units.slice(0, 2).join('');
      const own = units.filter((unit) => !isAlsoEnglish(lexicon, [unit]));
      return own.sort((a, b) => b.length - a.length)[0] ?? [];
    });
}

/**
 * Search keys joined by `|` for use in a regular expression: one string for the Latin script, and one for all others.
 */
export interface CluesByScript {
  latin: string;
  others: string;
}

function cluesOf(phrasesOf: (lexicon: Lexicon) => Phrases[]): CluesByScript {
  const inScript = (isLatin: boolean): string => {
    const chosen = lexicons().filter(({ script }) => !script === isLatin);
    return unique(chosen.flatMap((lexicon) => cluesTo(lexicon, phrasesOf(lexicon))))
      .sort()
      .join('|');
  };
  return { latin: inScript(true), others: inScript(false) };
}

export const VERB_CLUES = cluesOf(({ verbs, statuses }) => [
  statuses.superseded,
  ...Object.values(verbs).flatMap(Object.values),
]);

export const STATUS_CLUES = cluesOf(({ statuses }) => Object.values(statuses));

/**
 * Returns the Latin-script phrases joined by `|`, with single spaces between their words. `isShared` keeps only those
 * that are also English (true), or only those that are not (false).
 */
function inLatin(phrasesOf: (lexicon: Lexicon) => (Phrases | undefined)[], isShared?: boolean): string {
  const phrases = lexicons().flatMap((lexicon) =>
    (lexicon.script ? [] : phrasesOf(lexicon))
      .flatMap(spellingsOf)
      .flatMap((spelling) => [spelling, ...unaccented(spelling)])
      .map(unitsOf)
      .filter((units) => isShared === undefined || isAlsoEnglish(lexicon, units) === isShared),
  );
  return unique(phrases.map((units) => units.join(' ')))
    .sort()
    .join('|');
}

const names = (lexicon: Lexicon): Phrases[] => namesOf(lexicon).map(([, phrases]) => phrases);

export const OWN_NAMES = inLatin(names, false);
export const SHARED_NAMES = inLatin(names, true);
export const STATUSES = inLatin(({ statuses }) => Object.values(statuses));
export const NO_VALUES = inLatin(({ words }) => [words.none, words.undecided], false);
export const QUESTIONS = inLatin(({ titles }) => [titles.question]);
export const FILLERS = inLatin(({ titles }) => [titles.filler], false);
export const FILE_NAMES = inLatin(({ files }) => Object.values(files));

/**
 * Returns the one-word labels of these fields in every language, joined by `|`. Labels that are also English are left
 * out.
 */
function labelsOf(...names: (keyof Lexicon['names'])[]): string {
  const spellings = lexicons().flatMap((lexicon) =>
    names
      .flatMap((name) => spellingsOf(lexicon.names[name]))
      .filter((one) => !one.includes(' ') && !isAlsoEnglish(lexicon, unitsOf(one))),
  );
  return unique(spellings).join('|');
}

export const FOREIGN_LABELS = { status: labelsOf('status', 'possible status'), date: labelsOf('date') };

/** Returns every spelling of these phrases in every language, joined by `|`. */
function spelledOut(phrasesOf: (lexicon: Lexicon) => Phrases): string {
  const spellings = lexicons().flatMap((lexicon) => spellingsOf(phrasesOf(lexicon)));
  return unique(spellings.flatMap((one) => [one, ...unaccented(one)])).join('|');
}

export const LOG_NAMES = spelledOut(({ files }) => files.log);
export const NEVER_EDITED = spelledOut(({ neverEdited }) => neverEdited);
