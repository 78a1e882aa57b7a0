import { trimmed } from '../base/spans.js';
import { hasLetter } from '../base/words.js';
import { labelName } from '../formats/fields.js';
import type { Format } from '../formats/format.js';
import { plainText } from '../formats/inline.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { WORDS } from '../languages/registry.js';
import { type ParsedDocument, parseDocument } from './document.js';
import type { FieldFact } from './fields.js';
import { findFields, type WrittenField } from './find-fields.js';
import { placeholderIn, saysUndecided } from './placeholders.js';
import { isComputed } from './status/places.js';

// Reads a record's fields, and decides for each whether it is filled in, empty or a placeholder.

function isPrompt(text: string, label: string): boolean {
  const inner = /^[[{<(]+\s*(.*?)\s*[\]}>)]+[.,]?$/.exec(text)?.[1];
  return inner !== undefined && (FIELD_WORDS.prompt.test(inner) || labelName(inner) === label || isUnfilled(inner));
}

const isUnfilled = (text: string): boolean =>
  FIELD_WORDS.unfilled.test(text) || (hasLetter(text) && saysUndecided(text));

function lackOf({ label, form, values, passages }: WrittenField, document: ParsedDocument): FieldFact['lack'] {
  const lacks = values.map((value, order): FieldFact['lack'] => {
    const text = plainText(value).slice(0, 200);
    const passage = passages.find((one) => one.value === value || one.whole === value) ?? passages[order];
    const isStatus = WORDS.labels.status.test(label);
    // Skip this test for a status field, where "Open" and "Pending" are real values and not placeholders.
    if (!isStatus && (isUnfilled(text) || isPrompt(text, label))) return 'placeholder';
    if (form === 'section' && passage && placeholderIn(passage)) return 'placeholder';
    if (/[\p{L}\p{N}\p{So}]/u.test(text) || value.links.length) return undefined;
    if (passage && isComputed(passage, document.format)) return /\w\.\w/.test(value.text) ? undefined : 'placeholder';
    if (/^<[^!]/.test(value.text.trim()) || /[.?…]/.test(text)) return 'placeholder';
    return FIELD_WORDS.ofRelation.test(label) && /[-–—]/.test(text) ? undefined : 'empty';
  });
  return lacks.includes(undefined) ? undefined : lacks.includes('placeholder') ? 'placeholder' : 'empty';
}

export function readFields(text: string, format: Format): FieldFact[] {
  const document = parseDocument(text, format);
  return findFields(document).flatMap((field): FieldFact | [] => {
    const { label, written, form, isOwn, values } = field;
    const [value] = values;
    if (!value) return [];
    const lack = lackOf(field, document);
    const range = document.source.rangeOf(trimmed(value));
    return { label, written, form, isOwn, text: plainText(value).slice(0, 80), ...(lack && { lack }), ...range };
  });
}

export function isFilledIn(field: WrittenField, document: ParsedDocument): boolean {
  return lackOf(field, document) === undefined;
}
