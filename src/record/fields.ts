import { memoizeUsual } from '../base/collections.js';
import type { Range } from '../base/spans.js';
import { wordsOf } from '../base/words.js';
import { labelName } from '../formats/fields.js';
import { foreignNames } from '../languages/foreign/names.js';

// A record's fields, as a team's policy asks about them. `readFields` in `read-fields.ts` gives them.

/** A section counts as a field too. */
export interface FieldName {
  /** Lower-case words, under the English name where there is one. */
  label: string;
  written: string;
  form: 'front matter' | 'line' | 'table' | 'section';
  /** It stands with the record's own fields, and not somewhere in its text. */
  isOwn: boolean;
}

/** Plain JSON that depends on content and format alone, so it is cached. The range is that of the value. */
export interface FieldFact extends Range, FieldName {
  /** How its value begins. */
  text: string;
  lack?: 'empty' | 'placeholder';
}

/** "Author", "Authors" and "author(s)" are one field, and so are "decision-makers" and "decisionMakers". */
export const fieldKey = memoizeUsual((label: string): string =>
  wordsOf(label.normalize('NFC')).join('').replace(/s$/, ''),
);

/** A name that the config gives in another language is also known by its English one. */
const keysOf = memoizeUsual((name: string): string[] => {
  const words = labelName(name);
  return [words, ...foreignNames(words).flatMap((one) => (one.isWhole ? one.name : []))].map(fieldKey);
});

export function isNameOf(name: string, label: string): boolean {
  return keysOf(name).includes(fieldKey(label));
}

export function fieldsNamed(fields: readonly FieldFact[], name: string): FieldFact[] {
  return fields.filter(({ label, written }) => isNameOf(name, label) || isNameOf(name, written));
}
