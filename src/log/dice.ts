import stringSimilarity from 'string-similarity';

/** Dice similarity of letter pairs, from 0 to 1. The library is unmaintained, so this is its only caller. */
export function dice(a: string, b: string): number {
  return stringSimilarity.compareTwoStrings(a, b);
}
