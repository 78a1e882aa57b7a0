/**
 * Matches one word. In text without spaces, a change of script (such as kanji to kana) often ends a word. Korean has
 * spaces, but attaches its particles to the preceding word, so it is matched as a script of its own too.
 */
export const WORD_IN_ANY_SCRIPT =
  /([\u3400-\u9fff々]+|[\u3041-\u309f]+|[\u30a1-\u30faー]+|[\uac00-\ud7af]+|[\u0e00-\u0e7f]+)|(?:(?![\u3040-\ud7af])[\p{L}\p{M}\p{N}])+/gu;

/** Removes accents from Latin letters, and normalises full-width and half-width characters. */
export function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
}
