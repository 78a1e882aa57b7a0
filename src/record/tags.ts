import { uniqueBy } from '../base/collections.js';
import { codeIn, type Inline, plainText } from '../formats/inline.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { WORDS } from '../languages/registry.js';
import type { ParsedDocument } from './document.js';
import { findFields } from './find-fields.js';
import { isFilledIn } from './read-fields.js';

const MOST_TAGS = 50;
const LONGEST_TAG = 60;
/**
 * Text with more words than this is a sentence and not tags. The limits are for one tag, and for a line without commas.
 */
const MOST_WORDS = { inTag: 5, onLine: 8 };

const SEPARATOR = /[,;，、·|]/;

/**
 * Splits a field's value into tags. A list item may be a tag of several words. On a line without commas, each word is a
 * tag, as in Jekyll and log4brains.
 */
function tagsIn(value: Inline, isItem: boolean): string[] {
  const text = plainText(value);
  const spans = codeIn(value).map(({ code }) => code);
  if (spans.length && !SEPARATOR.test(text)) return spans;
  const isList = isItem || text[0] === '[' || SEPARATOR.test(text);
  const tags = text.split(isList ? SEPARATOR : ' ');
  const isSentence = isList
    ? tags.some((tag) => tag.trim().split(' ').length > MOST_WORDS.inTag)
    : tags.length > MOST_WORDS.onLine && text[0] !== '#';
  return isSentence ? [] : tags;
}

export function readTags(document: ParsedDocument): string[] {
  const { named, passages, source } = document;
  const mayHaveAny =
    named.some(({ label, section }) => FIELD_WORDS.tags.test(label ?? section.name)) ||
    passages.some(({ row, section, whole }) => row && section.zone === 'head' && FIELD_WORDS.tagCell.test(whole.text));
  const fields = mayHaveAny
    ? findFields(document).filter(({ label, isOwn }) => isOwn && FIELD_WORDS.tags.test(label))
    : [];
  const tags = fields
    .filter((field) => isFilledIn(field, document))
    .flatMap(({ values }) =>
      values.flatMap((value) => {
        const isItem =
          values.length > 1 || /[[-]\s*["']?$/.test(source.text.slice(Math.max(0, value.start - 4), value.start));
        return tagsIn(value, isItem);
      }),
    )
    .map((tag) => tag.replace(/^[\s#["']+|[\s\]"'.]+$/g, ''))
    .filter((tag) => /[\p{L}\p{N}]/u.test(tag) && tag.length <= LONGEST_TAG && !WORDS.noValue.test(tag));
  return uniqueBy(tags, (tag) => tag.toLowerCase()).slice(0, MOST_TAGS);
}
