import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { encodingOf, shiftedIn } from './encoding.js';

// Encodings by name: for writing a file as it was saved, and for those that git converts. The tables are large.

const MULTI_BYTE = /^(?:shift_jis|euc-|gb|big5|iso-2022)/;

/** The standard's name for what git calls `label`. Plain "UTF-16" leaves the byte order to the file. */
function nameFor(label: string, bytes: Buffer | undefined): string {
  const order = /^utf-?16(le|be)?(?:-bom)?$/i.exec(label);
  if (!order) return normalizeEncoding(label.replace(/^cp932$/i, 'shift_jis')) ?? label;
  return order[1] ? `utf-16${order[1].toLowerCase()}` : ((bytes && getBOMEncoding(bytes)) ?? 'utf-16le');
}

function encodeIn(name: string, text: string, hasMark: boolean): Buffer | undefined {
  const marked = hasMark ? `\uFEFF${text}` : text;
  try {
    if (name === 'utf-8') return Buffer.from(marked);
    if (name.startsWith('utf-16'))
      return Buffer.from(utf16fromString(marked, name === 'utf-16le' ? 'uint8-le' : 'uint8-be'));
    return Buffer.from((MULTI_BYTE.test(name) ? createMultibyteEncoder : createSinglebyteEncoder)(name)(text));
  } catch {
    return undefined;
  }
}

/** In the encoding of `model`, with its byte-order mark. Undefined when that cannot hold the text. */
export function encodeLike(text: string, model: Buffer): Buffer | undefined {
  return encodeIn(encodingOf(model), text, getBOMEncoding(model) !== null);
}

/** In Shift JIS, GBK or Big5 a character may end in an ASCII byte from `@` on, and in GB 18030 it may hold two digits. */
const BEYOND_ASCII = /(?:[\x81-\xfe]\d[\x81-\xfe]\d|[\x80-\xff][@-~]?)+/g;

/** Whether two versions of a file differ only in bytes that are ASCII characters, whichever encoding it is in. */
export function differOnlyInAscii(one: Buffer, other: Buffer): boolean {
  const rest = (text: string): string => [...(text.match(BEYOND_ASCII) ?? []), ...shiftedIn(text)].sort().join(' ');
  return rest(one.toString('latin1')) === rest(other.toString('latin1'));
}

/** Undefined when the encoding is unknown, or cannot hold the text. */
export function encodeAs(text: string, label: string, model: Buffer | undefined): Buffer | undefined {
  return encodeIn(nameFor(label, model), text, /^utf-?16(?:..-bom)?$/i.test(label));
}

/** Undefined when the encoding is unknown, or the bytes are not in it. */
export function decodeAs(bytes: Buffer, label: string): string | undefined {
  const name = nameFor(label, bytes);
  // Any even number of bytes is UTF-16, but a text in it has a line end, and so a zero byte.
  if (!normalizeEncoding(name) || (name.startsWith('utf-16') && bytes.length > 2 && !bytes.includes(0)))
    return undefined;
  const text = legacyHookDecode(bytes, name);
  return encodeAs(text, label, bytes)?.equals(bytes) ? text : undefined;
}
