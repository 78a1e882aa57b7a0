import { decodeString } from 'micromark-util-decode-string';

// The table of names is large, so the build loads this only for a text that has one.

export function decodeEntity(written: string): string {
  return decodeString(written);
}
