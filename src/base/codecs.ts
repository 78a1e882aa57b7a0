import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { encodingOf, iso2022RunsIn } from './encoding.js';

// Encodes and decodes text by encoding name: to write a file back in its original encoding, and for files that git
// converts. This is a separate module because the encoding tables are large.

const MULTI_BYTE = /^(?:shift_jis|euc-|gb|big5|iso-2022)/;

/** Git's names for UTF-16, such as `UTF-16LE-BOM`. Captures the byte order. */
const UTF_16_LABEL = /^utf-?16(le|be)?(?:-bom)?$/i;
const WINDOWS_SHIFT_JIS_LABEL = /^cp932$/i;

/**
 * Converts git's name for an encoding to its name in the WHATWG Encoding Standard. For "UTF-16" alone, the byte-order
 * mark in `bytes` decides the byte order.
 */
function standardName(label: string, bytes: Buffer | undefined): string {
  const order = UTF_16_LABEL.exec(label);
  if (!order) return normalizeEncoding(label.replace(WINDOWS_SHIFT_JIS_LABEL, 'shift_jis')) ?? label;
  return order[1] ? `utf-16${order[1].toLowerCase()}` : ((bytes && getBOMEncoding(bytes)) ?? 'utf-16le');
}

function encodeIn(name: string, text: string, hasBom: boolean): Buffer | undefined {
  const marked = hasBom ? `\uFEFF${text}` : text;
  try {
    if (name === 'utf-8') return Buffer.from(marked);
    if (name.startsWith('utf-16'))
      return Buffer.from(utf16fromString(marked, name === 'utf-16le' ? 'uint8-le' : 'uint8-be'));
    return Buffer.from((MULTI_BYTE.test(name) ? createMultibyteEncoder : createSinglebyteEncoder)(name)(text));
  } catch {
    return undefined;
  }
}

/**
 * Encodes the text with the same encoding and byte-order mark as `model`. Undefined if that encoding cannot represent
 * the text.
 */
export function encodeLike(text: string, model: Buffer): Buffer | undefined {
  return encodeIn(encodingOf(model), text, getBOMEncoding(model) !== null);
}

/**
 * Matches the bytes of non-ASCII characters. In Shift JIS, GBK or Big5 such a character may end in an ASCII byte (`@`
 * or higher), and in GB 18030 it may contain two digit bytes.
 */
const NON_ASCII_BYTES = /(?:[\x81-\xfe]\d[\x81-\xfe]\d|[\x80-\xff][@-~]?)+/g;

/** True if two versions of a file differ only in ASCII characters, whichever encoding the file has. */
export function differOnlyInAscii(one: Buffer, other: Buffer): boolean {
  const rest = (text: string): string =>
    [...(text.match(NON_ASCII_BYTES) ?? []), ...iso2022RunsIn(text)].sort().join(' ');
  return rest(one.toString('latin1')) === rest(other.toString('latin1'));
}

/** The encoding names for which git writes a byte-order mark. */
const LABEL_WITH_BOM = /^utf-?16(?:..-bom)?$/i;

/**
 * Encodes the text in the encoding that git calls `label`. Undefined if that encoding is unknown or cannot represent
 * the text.
 */
export function encodeAs(text: string, label: string, model: Buffer | undefined): Buffer | undefined {
  return encodeIn(standardName(label, model), text, LABEL_WITH_BOM.test(label));
}

/** Decodes from the encoding that git calls `label`. Undefined if it is unknown, or the bytes are not valid in it. */
export function decodeAs(bytes: Buffer, label: string): string | undefined {
  const name = standardName(label, bytes);
  // Almost any bytes decode as UTF-16. Real UTF-16 text has a line break, and therefore a zero byte, so require one.
  if (!normalizeEncoding(name) || (name.startsWith('utf-16') && bytes.length > 2 && !bytes.includes(0)))
    return undefined;
  const text = legacyHookDecode(bytes, name);
  return encodeAs(text, label, bytes)?.equals(bytes) ? text : undefined;
}
