import { memoizeBounded } from '../base/collections.js';
import type { Range } from '../base/spans.js';
import { wordsOf } from '../base/words.js';
import { labelName } from '../formats/fields.js';
import { foreignNames } from '../languages/foreign/names.js';

// The types and name matching for a record's fields, which a policy can require. `read-fields.ts` reads the fields.

/** The name of a field and the form in which it is written. A section counts as a field too. */
export interface FieldIdentity {
  /** The name in lower-case words, translated to English if it is a known name in another language. */
  label: string;
  written: string;
  form: 'front matter' | 'line' | 'table' | 'section';
  /** True if the field is among the record's metadata, and false if it only appears somewhere in the text. */
  isOwn: boolean;
}

/**
 * One field of a record. The range is that of its value. This is cached, so it is plain JSON and depends only on the
 * file's content and format.
 */
export interface FieldFact extends Range, FieldIdentity {
  /** The first characters of the value. */
  text: string;
  lack?: 'empty' | 'placeholder';
}

/**
 * Normalises a field name for comparison. "Author", "Authors" and "author(s)" get the same key, and so do
 * "decision-makers" and "decisionMakers".
 */
export const fieldKey = memoizeBounded((label: string): string =>
  wordsOf(label.normalize('NFC')).join('').replace(/s$/, ''),
);

/**
 * Returns the keys for a field name from the config. A name in another language also gets the key of its English name.
 */
const keysOf = memoizeBounded((name: string): string[] => {
  const words = labelName(name);
  return [words, ...foreignNames(words).flatMap((one) => (one.isWhole ? one.name : []))].map(fieldKey);
});

export function isNameOf(name: string, label: string): boolean {
  return keysOf(name).includes(fieldKey(label));
}

export function fieldsNamed(fields: readonly FieldFact[], name: string): FieldFact[] {
  return fields.filter(({ label, written }) => isNameOf(name, label) || isNameOf(name, written));
}
