import { has, type Word } from './gloss.js';

export const isAside = ({ symbol }: Word): boolean => symbol === 'ASIDE';
export const isUnknown = ({ origin }: Word): boolean => origin === 'unknown';
export const saysPart = (word: Word): boolean => has(word, 'partly', 'piece') || word.symbol === '§';
export const isBreak = (word: Word | undefined): boolean =>
  /^[,:—|/→]$/.test(word?.symbol ?? '') || has(word, 'but', 'because');

/** The claim means the same without it. */
export function isNeutral(word: Word): boolean {
  return has(word, 'filler', 'be') || word.symbol === 'DATE' || word.symbol === 'FOOTNOTE';
}

/** The index of the nearest word in that direction that is not neutral. */
export function pastNeutral(words: readonly Word[], from: number, step: 1 | -1): number {
  let at = from;
  while (words[at] && isNeutral(words[at] as Word)) at += step;
  return at;
}

/** A word that says nothing against a plain claim, wherever it stands. */
export function isHarmless(word: Word): boolean {
  const isMark = isBreak(word) && !word.origin;
  const isStatus = /^(?:accepted|implemented|amended|deprecated|superseded)$/.test(word.status ?? '');
  const isDated = isAside(word) && (word.inner ?? []).every(isHarmless);
  return (
    isNeutral(word) || isMark || isStatus || isDated || has(word, 'by', 'byAfter', 'object', 'topic', 'and', 'see')
  );
}
