import { once, unique } from '../../base/collections.js';
import type { Lexicon, Phrases } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { isAlsoEnglish, spellingsOf, unaccented, unitsOf } from './phrases.js';

// Quick tests that spare an English text the lexicons. They may say yes in vain.

/** Enough of a phrase to find it: its longest word that English lacks, or its first two characters. */
function tracesOf(lexicon: Lexicon, phrases: readonly Phrases[]): string[] {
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

/** Counts these phrases in a text. The patterns are built when they are first needed. */
function finder(phrasesOf: (lexicon: Lexicon) => Phrases[]): (text: string, most: number) => number {
  const anyOf = (isLatin: boolean): string =>
    unique(lexicons().flatMap((lexicon) => (!lexicon.script === isLatin ? tracesOf(lexicon, phrasesOf(lexicon)) : [])))
      .sort()
      .join('|');
  const latin = once(() => new RegExp(`(?<![a-z])(?:${anyOf(true)})(?![a-z])`));
  const others = once(() => new RegExp(anyOf(false)));
  return (text, most) => {
    const isAscii = Buffer.byteLength(text) === text.length;
    const lowerCase = (isAscii ? text : text.normalize('NFC')).toLowerCase();
    const patterns = !isAscii && /[\u3040-\ud7af]/.test(lowerCase) ? [latin(), others()] : [latin()];
    const count = (pattern: RegExp): number =>
      most > 1 ? lowerCase.split(pattern, most + 1).length - 1 : Number(pattern.test(lowerCase));
    return patterns.reduce((sum, pattern) => sum + count(pattern), 0);
  };
}

/** It stops at `most`. */
export const countForeignVerbs = finder(({ verbs, statuses }) => [
  statuses.superseded,
  ...Object.values(verbs).flatMap(Object.values),
]);
const countForeignStatuses = finder(({ statuses }) => Object.values(statuses));

export const mayHoldForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayHoldForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
