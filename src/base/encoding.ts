export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export interface DecodedText {
  text: string;
  encoding: Encoding;
}

// Bytes 0x80 to 0x9f. Some Node releases decode this code page as Latin-1, and none can encode it.
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';
const BOM = '\uFEFF';
const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function decodeUtf16(bytes: Buffer, encoding: 'utf-16le' | 'utf-16be'): DecodedText | undefined {
  if (bytes.length % 2) return undefined;
  const littleEndian = encoding === 'utf-16le' ? bytes : Buffer.from(bytes).swap16();
  const text = littleEndian.toString('utf16le', 2);
  return text.includes('\0') ? undefined : { text, encoding };
}

/** Undefined when the bytes are not text. `encode` gives the same bytes back. */
export function decode(bytes: Buffer): DecodedText | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return decodeUtf16(bytes, 'utf-16le');
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeUtf16(bytes, 'utf-16be');
  if (bytes.includes(0)) return undefined;
  try {
    const text = strictUtf8.decode(bytes);
    return text.startsWith(BOM) ? { text: text.slice(1), encoding: 'utf-8-bom' } : { text, encoding: 'utf-8' };
  } catch {
    const fromCodePage = (char: string): string => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80);
    return { text: bytes.toString('latin1').replace(/[\u0080-\u009f]/g, fromCodePage), encoding: 'windows-1252' };
  }
}

function encodeWindows1252(text: string): Buffer | undefined {
  const bytes = Buffer.alloc(text.length);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const special = code < 0x80 ? -1 : WINDOWS_1252.indexOf(text.charAt(index));
    if (special < 0 && code > 0xff) return undefined;
    bytes[index] = special < 0 ? code : special + 0x80;
  }
  return bytes;
}

/** Undefined when the encoding cannot hold the text. */
export function encode({ text, encoding }: DecodedText): Buffer | undefined {
  if (encoding === 'windows-1252') return encodeWindows1252(text);
  if (encoding === 'utf-16le') return Buffer.from(BOM + text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(BOM + text, 'utf16le').swap16();
  return Buffer.from(encoding === 'utf-8-bom' ? BOM + text : text);
}
