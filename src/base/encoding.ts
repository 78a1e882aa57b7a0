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

export const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** Undefined when the bytes are not text. */
export function decode(bytes: Buffer): DecodedText | undefined {
  const encoding = encodingOf(bytes);
  const text = legacyHookDecode(bytes, encoding);
  return text.includes('\0') ? undefined : { text, isUnicode: encoding.startsWith('utf-16') || isUtf8(bytes) };
}
