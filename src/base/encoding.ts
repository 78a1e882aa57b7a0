import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

export interface DecodedText {
  text: string;
  /** False for bytes that are neither UTF-8 nor UTF-16, whose letters may have been read wrongly. */
  isUnicode: boolean;
}

/** What the byte-order mark says, or else UTF-8, or else Windows-1252. */
export function encodingOf(bytes: Buffer): string {
  return getBOMEncoding(bytes) ?? (isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

/** ISO 2022, as in old Japanese mail, spells its letters with ASCII bytes between two shifts. So it passes for UTF-8. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the shifts are control characters
const SHIFTED = /\x1b(?:\$[@-D(]|\(I)[^\x1b\n]*(?:\x1b\([BJ])?|\x0e[!-~]{2,}\x0f/g;

export const shiftedIn = (text: string): string[] => text.match(SHIFTED) ?? [];

const is7Bit = (text: string): boolean => !/[^\0-\x7f]/.test(text);

export const isAscii = (text: string): boolean => is7Bit(text) && !shiftedIn(text).length;

/** Undefined when the bytes are not text. */
export function decode(bytes: Buffer): DecodedText | undefined {
  const isPlain = !getBOMEncoding(bytes) && isUtf8(bytes);
  const encoding = isPlain ? 'utf-8' : encodingOf(bytes);
  const text = isPlain ? bytes.toString() : legacyHookDecode(bytes, encoding);
  if (text.includes('\0')) return undefined;
  const isIso2022 = text.includes('\x1b') && is7Bit(text) && !isAscii(text);
  return { text, isUnicode: encoding.startsWith('utf-16') || ((isPlain || isUtf8(bytes)) && !isIso2022) };
}
