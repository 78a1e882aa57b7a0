import { hasRole, type TaggedWord } from './tagging.js';

export const isAside = ({ symbol }: TaggedWord): boolean => symbol === 'ASIDE';
export const isUnknown = ({ origin }: TaggedWord): boolean => origin === 'unknown';
export const saysPart = (word: TaggedWord): boolean => hasRole(word, 'partly', 'piece') || word.symbol === '§';
export const isBreak = (word: TaggedWord | undefined): boolean =>
  /^[,:—|/→]$/.test(word?.symbol ?? '') || hasRole(word, 'but', 'because');

/** True if the word does not change a claim's meaning, such as an article or a date. */
export function isNeutral(word: TaggedWord): boolean {
  return hasRole(word, 'filler', 'be') || word.symbol === 'DATE' || word.symbol === 'FOOTNOTE';
}

/** Skips neutral words from index `from` in the direction of `step`, and returns the index of the first other word. */
export function skipNeutral(words: readonly TaggedWord[], from: number, step: 1 | -1): number {
  let at = from;
  while (words[at] && isNeutral(words[at] as TaggedWord)) at += step;
  return at;
}

const HARMLESS_STATUS = /^(?:accepted|implemented|amended|deprecated|superseded)$/;

/** True if the word never keeps a claim from being a plain claim, wherever it appears. */
export function isHarmless(word: TaggedWord): boolean {
  const isMark = isBreak(word) && !word.origin;
  const isStatus = HARMLESS_STATUS.test(word.status ?? '');
  const isDated = isAside(word) && (word.inner ?? []).every(isHarmless);
  return (
    isNeutral(word) || isMark || isStatus || isDated || hasRole(word, 'by', 'byAfter', 'object', 'topic', 'and', 'see')
  );
}
