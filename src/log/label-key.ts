import { LazyPattern } from '../base/lazy-pattern.js';

const KEY_WORD = new LazyPattern(String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}]*[+#]{0,2}(?![\p{L}\p{N}])`, 'gu');

/** `Cloud Platform` and `cloud-platform` are one label, and `C++` and `C#` are two. */
export function labelKey(label: string): string {
  const lower = label.normalize('NFC').toLowerCase().trim().replace(/^#/, '');
  return lower.match(KEY_WORD.for(lower))?.join('-') ?? lower;
}
