import { groupBy, once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { type CluesByScript, OWN_NAMES, SHARED_NAMES, STATUS_CLUES, VERB_CLUES } from './clues.js';
import { isAscii, unitsOf } from './phrases.js';

// Quick tests that avoid loading the lexicons for English text. They may give false positives.

const count = (text: string, pattern: LazyPattern, most: number): number =>
  most > 1 ? text.split(pattern.for(text), most + 1).length - 1 : Number(pattern.test(text));

/** Builds a function that counts how often these search keys occur in a text, up to `most`. */
function clueCounter(clues: CluesByScript): (text: string, most: number) => number {
  // A lookbehind instead of `(?:^|[^a-z])` would take about 50% longer.
  const latin = new LazyPattern(`(?:^|[^a-z])(?:${clues.latin})(?![a-z])`, 'i');
  const others = new LazyPattern(clues.others);
  return (written, most) => {
    const isAllAscii = Buffer.byteLength(written) === written.length;
    const text = isAllAscii ? written : written.normalize('NFC');
    const inOthers = !isAllAscii && /[\u3040-\ud7af]/.test(text) ? count(text, others, most) : 0;
    return count(text, latin, most) + inOthers;
  };
}

/**
 * Counts the possible verbs for "supersede" and "amend" in other languages. It stops counting at its second argument.
 */
export const countForeignVerbs = clueCounter(VERB_CLUES);
const countForeignStatuses = clueCounter(STATUS_CLUES);

/** True if the text contains a Chinese, Japanese or Korean character. */
export const hasOtherScript = (text: string): boolean =>
  !isAscii(text) && /[\u1100-\u11ff\u3040-\ud7af]/.test(text.normalize('NFKC'));

/**
 * Builds a test for whether a short text contains one of these phrases from `clues.ts`. Any text in Chinese, Japanese
 * or Korean passes.
 */
export function phraseTest(phrases: string): (text: string, units?: string[]) => boolean {
  const byFirstUnit = once(() => groupBy(phrases.split('|'), (phrase) => phrase.split(' ', 1)[0]));
  return (text, units = unitsOf(text)) => {
    const known = byFirstUnit();
    const isContained = (phrase: string): boolean => ` ${units.join(' ')} `.includes(` ${phrase} `);
    return units.some((unit) => known.get(unit)?.some(isContained)) || hasOtherScript(text);
  };
}

const containsNameOrVerb = phraseTest(`${OWN_NAMES}|${VERB_CLUES.latin}`);

const containsSharedName = phraseTest(SHARED_NAMES);

/**
 * Returns `own` if the words may contain a heading or label that is not English, and `shared` if they contain only one
 * that is also English. Verbs count too, since a label may be a verb.
 */
export function nameClueIn(words: string): 'own' | 'shared' | false {
  const units = unitsOf(words);
  if (containsNameOrVerb(words, units) || (!isAscii(words) && mayContainForeignVerb(words))) return 'own';
  return containsSharedName(words, units) && 'shared';
}

export const mayContainForeignVerb = (text: string): boolean => countForeignVerbs(text, 1) > 0;
export const mayContainForeignStatus = (text: string): boolean => countForeignStatuses(text, 1) > 0;
