import { once } from '../../base/collections.js';
import { type Clues, NAME_CLUES, STATUS_CLUES, VERB_CLUES } from './clues.js';
import { isAscii, unitsOf } from './phrases.js';

// Quick tests that spare an English text the lexicons. They may say yes in vain.

/** Counts these clues in a text. The patterns are built when they are first needed. */
function finder(clues: Clues): (text: string, most: number) => number {
  // Looking behind would take half as long again.
  const latin = once(() => new RegExp(`[^a-z](?:${clues.latin})(?![a-z])`));
  const others = once(() => new RegExp(clues.others));
  return (text, most) => {
    const isPlain = Buffer.byteLength(text) === text.length;
    const lowerCase = ` ${isPlain ? text : text.normalize('NFC')}`.toLowerCase();
    const patterns = !isPlain && /[\u3040-\ud7af]/.test(lowerCase) ? [latin(), others()] : [latin()];
    const count = (pattern: RegExp): number =>
      most > 1 ? lowerCase.split(pattern, most + 1).length - 1 : Number(pattern.test(lowerCase));
    return patterns.reduce((sum, pattern) => sum + count(pattern), 0);
  };
}

/** It stops at `most`. */
export const countForeignVerbs = finder(VERB_CLUES);
const countForeignStatuses = finder(STATUS_CLUES);
const nameClues = once(() => new Set(NAME_CLUES.split('|')));

export const mayHoldForeignName = (words: string): boolean =>
  !isAscii(words) || unitsOf(words).some((unit) => nameClues().has(unit));
export const mayHoldForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayHoldForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
