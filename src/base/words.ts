import { once } from './collections.js';
import { LazyPattern } from './lazy-pattern.js';

const WORD = new LazyPattern(String.raw`[\p{L}\p{M}\p{N}]+`, 'gu');

const LETTER = new LazyPattern(String.raw`\p{L}`, 'u');

export const hasLetter = (text: string): boolean => LETTER.test(text);

export function wordsOf(text: string): string[] {
  const lower = text.toLowerCase();
  return lower.match(WORD.for(lower)) ?? [];
}

/**
 * A table by character code: 1 for lower-case letters and digits, else 0. A table lookup avoids a hard-to-predict
 * branch in the hash loop.
 */
const IN_WORD = once(() =>
  new Uint8Array(0x10000).fill(1, 48, 58).fill(1, 97, 123).fill(1, 0xc0).fill(0, 0x2000, 0x2070),
);

/**
 * An FNV-1a hash of only the letters and digits of lower-case text. Line wrapping, punctuation and markup are ignored.
 */
export function hashOfLetters(text: string): number {
  const inWord = IN_WORD();
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const counts = inWord[code] as number;
    hash = Math.imul(hash ^ (code * counts), 0x01000192 * counts + 1);
  }
  return hash >>> 0;
}
