/** A change of script often ends a word. Korean has spaces, but joins its particles to the word in front. */
export const WORD_IN_ANY_SCRIPT =
  /([\u3400-\u9fff々]+|[\u3041-\u309f]+|[\u30a1-\u30faー]+|[\uac00-\ud7af]+|[\u0e00-\u0e7f]+)|(?:(?![\u3040-\ud7af])[\p{L}\p{M}\p{N}])+/gu;

/** Also evens out full and half widths. */
export function withoutAccents(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');
}
