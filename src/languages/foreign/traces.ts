import { groupBy, once } from '../../base/collections.js';
import { type Clues, OWN_NAMES, SHARED_NAMES, STATUS_CLUES, VERB_CLUES } from './clues.js';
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

/** Whether the text has a letter of Chinese, Japanese or Korean. */
export const hasOtherScript = (text: string): boolean => /[\u1100-\u11ff\u3040-\ud7af]/.test(text.normalize('NFKC'));

/** Tests a short text for these phrases from `clues.ts`. Any text in another script passes. */
export function phraseTest(phrases: string): (text: string) => boolean {
  const byFirstUnit = once(() => groupBy(phrases.split('|'), (phrase) => phrase.split(' ', 1)[0]));
  return (text) => {
    const units = unitsOf(text);
    const isHeld = (phrase: string): boolean => ` ${units.join(' ')} `.includes(` ${phrase} `);
    return hasOtherScript(text) || units.some((unit) => byFirstUnit().get(unit)?.some(isHeld));
  };
}

const holdsNameOrVerb = phraseTest(`${OWN_NAMES}|${VERB_CLUES.latin}`);

/** One that English lacks. A label may be a verb too. */
export const mayHoldForeignName = (words: string): boolean =>
  holdsNameOrVerb(words) || (!isAscii(words) && mayHoldForeignVerb(words));
export const mayHoldSharedName = phraseTest(SHARED_NAMES);
export const mayHoldForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayHoldForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
