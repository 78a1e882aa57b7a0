import { uniqueBy } from '../base/collections.js';
import { squeeze } from '../base/prose.js';
import { hasLetter } from '../base/words.js';
import type { Passage } from '../formats/document.js';
import { type Inline, plainText, showsWords } from '../formats/inline.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { isForeignEmptyValue } from '../languages/foreign/small-words.js';
import { WORDS } from '../languages/registry.js';
import type { ParsedDocument } from './document.js';
import { spanOfWords } from './excerpt.js';
import type { ExcerptFact, RecordFacts } from './facts.js';
import { passagesBelow } from './find-fields.js';
import { placeholderIn } from './placeholders.js';
import { isComputed, isRecordField } from './status/places.js';

const MOST_CATEGORIES = 100;

/** Matches one category name, up to the next comma or semicolon that is outside quotation marks and brackets. */
const CATEGORY_NAME = /\s*(?:"[^"]*"|'[^']*')(?=\s*(?:[,;，、；]|$))|(?:[(（][^()（）]{0,200}[)）]|[^,;，、；])+/g;
const QUOTED_ITEM = /-\s+["']$/;

const withoutListMarks = (text: string): string => squeeze(text).replace(/^[[{"'\s]+|[\]}"'\s.]+$/g, '');

/** Splits a one-line list of categories, such as `[Security, "Data, storage"]`, into names. */
export function splitCategories(written: string): string[] {
  return (written.replace(/^\s*\[|\]\s*$/g, '').match(CATEGORY_NAME) ?? []).map(withoutListMarks).filter(Boolean);
}

const isName = (text: string): boolean =>
  hasLetter(text) && !WORDS.noValue.test(text) && !isForeignEmptyValue(text, 'none', 'undecided');

/**
 * Returns all values of a field. In front matter, each list item is a passage with the same key. In the body, the items
 * are in a list below the label.
 */
function valuesOf(field: Passage, fields: readonly Passage[], { format }: ParsedDocument): Inline[] {
  if (field.kind === 'paragraph' && !showsWords(field.value) && !isComputed(field, format))
    return passagesBelow(field).flatMap((item) => (item.listDepth && !placeholderIn(item) ? item.whole : []));
  return fields
    .filter((one) => one === field || (field.keyStart !== undefined && one.keyStart === field.keyStart))
    .filter((one) => !placeholderIn(one) && (showsWords(one.value) || !isComputed(one, format)))
    .map(({ value }) => value);
}

export function readCategories(document: ParsedDocument): RecordFacts {
  const { named, source } = document;
  const fields = named.filter(
    (passage) => passage.label && FIELD_WORDS.categories.test(passage.label) && isRecordField(passage, document),
  );
  if (!fields.length) return {};
  const placed = (value: Inline, text: string): ExcerptFact =>
    Object.assign({ text }, source.rangeOf(spanOfWords(value, text)));
  const namesIn = (value: Inline): ExcerptFact[] => {
    const isOneName = QUOTED_ITEM.test(source.text.slice(Math.max(0, value.start - 6), value.start));
    const names = isOneName ? [withoutListMarks(plainText(value))] : splitCategories(plainText(value));
    return names.filter(isName).map((name) => placed(value, name));
  };
  // Try "category" first. If a record has both fields, "categories" is probably meant for the site generator.
  const lists = uniqueBy(fields, (field) => field.keyStart ?? field);
  for (const field of lists.sort((a, b) => Number(b.label === 'category') - Number(a.label === 'category'))) {
    const values = valuesOf(field, fields, document).filter((value) => isName(withoutListMarks(plainText(value))));
    const [first] = values;
    if (!first) continue;
    const isOwnValue = field.label === 'category' && first === field.value;
    return {
      category: isOwnValue ? placed(first, withoutListMarks(plainText(first))) : undefined,
      categories: values.slice(0, MOST_CATEGORIES).flatMap(namesIn).slice(0, MOST_CATEGORIES),
    };
  }
  return {};
}
