export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** FNV-1a over lower-case letters and digits only, so that wrapping, punctuation and markup do not count. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isAscii = (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
    if (isAscii || (code >= 0xc0 && (code < 0x2000 || code > 0x206f))) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash >>> 0;
}
