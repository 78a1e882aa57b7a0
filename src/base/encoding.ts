import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export interface DecodedText {
  text: string;
  /** False if the bytes are neither UTF-8 nor UTF-16, so that non-ASCII letters may have been decoded wrongly. */
  isUnicode: boolean;
}

/** Guesses the encoding: the one that the byte-order mark names, or else UTF-8 if valid, or else Windows-1252. */
export function encodingOf(bytes: Buffer): string {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/**
 * Matches non-ASCII text in ISO 2022 (used in old Japanese mail). That encoding writes letters as ASCII bytes between
 * two shift sequences, so it is also valid UTF-8.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the shifts are control characters
const ISO_2022_RUN = /\x1b(?:\$[@-D(]|\(I)[^\x1b\n]*(?:\x1b\([BJ])?|\x0e[!-~]{2,}\x0f/g;

export const iso2022RunsIn = (text: string): string[] => text.match(ISO_2022_RUN) ?? [];

const is7Bit = (text: string): boolean => !/[^\0-\x7f]/.test(text);

export const isAscii = (text: string): boolean => is7Bit(text) && !iso2022RunsIn(text).length;

/** Decodes a file's bytes in the guessed encoding. Undefined for a binary file (one with NUL characters). */
export function decode(bytes: Buffer): DecodedText | undefined {
  const isUtf8WithoutBom = !getBOMEncoding(bytes) && isUtf8(bytes);
  const encoding = isUtf8WithoutBom ? 'utf-8' : encodingOf(bytes);
  const text = isUtf8WithoutBom ? bytes.toString() : legacyHookDecode(bytes, encoding);
  if (text.includes('\0')) return undefined;
  const isIso2022 = text.includes('\x1b') && is7Bit(text) && !isAscii(text);
  return { text, isUnicode: encoding.startsWith('utf-16') || ((isUtf8WithoutBom || isUtf8(bytes)) && !isIso2022) };
}
