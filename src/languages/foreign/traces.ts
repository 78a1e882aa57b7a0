import { groupBy, once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { type Clues, OWN_NAMES, SHARED_NAMES, STATUS_CLUES, VERB_CLUES } from './clues.js';
import { isAscii, unitsOf } from './phrases.js';

// Quick tests that spare an English text the lexicons. They may say yes in vain.

const count = (text: string, pattern: LazyPattern, most: number): number =>
  most > 1 ? text.split(pattern.for(text), most + 1).length - 1 : Number(pattern.test(text));

/** Counts these clues in a text. */
function finder(clues: Clues): (text: string, most: number) => number {
  // Looking behind would take half as long again.
  const latin = new LazyPattern(`(?:^|[^a-z])(?:${clues.latin})(?![a-z])`, 'i');
  const others = new LazyPattern(clues.others);
  return (written, most) => {
    const isPlain = Buffer.byteLength(written) === written.length;
    const text = isPlain ? written : written.normalize('NFC');
    const inOthers = !isPlain && /[\u3040-\ud7af]/.test(text) ? count(text, others, most) : 0;
    return count(text, latin, most) + inOthers;
  };
}

/** It stops at `most`. */
export const countForeignVerbs = finder(VERB_CLUES);
const countForeignStatuses = finder(STATUS_CLUES);

/** Whether the text has a letter of Chinese, Japanese or Korean. */
export const hasOtherScript = (text: string): boolean =>
  !isAscii(text) && /[\u1100-\u11ff\u3040-\ud7af]/.test(text.normalize('NFKC'));

/** Tests a short text for these phrases from `clues.ts`. Any text in another script passes. */
export function phraseTest(phrases: string): (text: string, units?: string[]) => boolean {
  const byFirstUnit = once(() => groupBy(phrases.split('|'), (phrase) => phrase.split(' ', 1)[0]));
  return (text, units = unitsOf(text)) => {
    const known = byFirstUnit();
    const isHeld = (phrase: string): boolean => ` ${units.join(' ')} `.includes(` ${phrase} `);
    return units.some((unit) => known.get(unit)?.some(isHeld)) || hasOtherScript(text);
  };
}

const holdsNameOrVerb = phraseTest(`${OWN_NAMES}|${VERB_CLUES.latin}`);

const holdsSharedName = phraseTest(SHARED_NAMES);

/** Whether the words may hold a name that English lacks, or else one that it has too. A label may be a verb. */
export function nameClueIn(words: string): 'own' | 'shared' | false {
  const units = unitsOf(words);
  if (holdsNameOrVerb(words, units) || (!isAscii(words) && mayHoldForeignVerb(words))) return 'own';
  return holdsSharedName(words, units) && 'shared';
}

export const mayHoldForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayHoldForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
