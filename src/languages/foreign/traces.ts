import { once } from '../../base/collections.js';
import { type Clues, NAME_CLUES, STATUS_CLUES, VERB_CLUES } from './clues.js';
import { isAscii, unitsOf } from './phrases.js';

// Quick tests that spare an English text the lexicons. They may say yes in vain.

const count = (text: string, pattern: RegExp, most: number): number =>
  most > 1 ? text.split(pattern, most + 1).length - 1 : Number(pattern.test(text));

/** Counts these clues in a text. The patterns are built when they are first needed. */
function finder(clues: Clues): (text: string, most: number) => number {
  // Looking behind would take half as long again.
  const latin = once(() => new RegExp(`(?:^|[^a-z])(?:${clues.latin})(?![a-z])`, 'i'));
  const others = once(() => new RegExp(clues.others));
  return (written, most) => {
    const isPlain = Buffer.byteLength(written) === written.length;
    const text = isPlain ? written : written.normalize('NFC');
    const inOthers = !isPlain && /[\u3040-\ud7af]/.test(text) ? count(text, others(), most) : 0;
    return count(text, latin(), most) + inOthers;
  };
}

/** It stops at `most`. */
export const countForeignVerbs = finder(VERB_CLUES);
const countForeignStatuses = finder(STATUS_CLUES);
const nameClues = once(() => new Set(`${NAME_CLUES}|${VERB_CLUES.latin}`.split('|')));

/** A label may be a verb too. */
export const mayHoldForeignName = (words: string): boolean =>
  !isAscii(words) || unitsOf(words).some((unit) => nameClues().has(unit));
export const mayHoldForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayHoldForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
