import { decodeString } from 'micromark-util-decode-string';

// Decodes HTML entities such as `&amp;`. The table of names is large, so this module loads only when a text has one.

export function decodeEntity(written: string): string {
  return decodeString(written);
}
