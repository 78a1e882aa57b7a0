import { LazyPattern } from '../base/lazy-pattern.js';

const KEY_WORD = new LazyPattern(String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}]*[+#]{0,2}(?![\p{L}\p{N}])`, 'gu');

/**
 * Normalizes a tag or category for comparison. `Cloud Platform` and `cloud-platform` get the same key, but `C++` and
 * `C#` do not.
 */
export function labelKey(label: string): string {
  const lower = label.normalize('NFC').toLowerCase().trim().replace(/^#/, '');
  return lower.match(KEY_WORD.for(lower))?.join('-') ?? lower;
}
