import { only } from '../base/collections.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { DATE_PROMPT } from '../languages/en/finding-words.js';
import { WORDS } from '../languages/registry.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { isImpossibleDate, isOnlyDate, readDate } from '../record/dates.js';
import { type FieldFact, isNameOf } from '../record/fields.js';
import { policyAt } from './policy.js';
import { causes, placeIn } from './problem-parts.js';
import { type Problem, ruleWithNeeds } from './rule.js';

const ISO_DAY = /(?<!\d)\d{4}-\d\d-\d\d(?!\d)/;
const NUMERIC_DATE = /^\W*\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?![\d.])/;

/**
 * True if the field is meant to contain a date. The record's "Date" field counts unless it is blank or says "TBD". A
 * field such as "Approved" may name a person or an event instead, so it counts only if its value looks like a date.
 */
function isDateField({ label, text, lack, form, isOwn }: FieldFact): boolean {
  if (!isOwn || lack === 'empty' || WORDS.noValue.test(text)) return false;
  if (FIELD_WORDS.ownDate.test(label)) return !lack || DATE_PROMPT.test(text);
  // "Datum" and "Data" are also English words, so these labels are not translated to "date" in a record that otherwise
  // looks English. `isNameOf` recognises them anyway.
  if (form === 'section' || !(FIELD_WORDS.otherDate.test(label) || isNameOf(label, 'date'))) return false;
  return NUMERIC_DATE.test(text) || (isOnlyDate(text) && readDate(text).dates.length > 0);
}

export function dateFields(fields: readonly FieldFact[]): FieldFact[] {
  return fields.filter(isDateField);
}

/** True if the field contains a valid YYYY-MM-DD date. Other text, such as a time or a remark, is allowed. */
export function isIsoDate({ text }: FieldFact): boolean {
  const [day] = ISO_DAY.exec(text) ?? [];
  return day !== undefined && !isImpossibleDate(day);
}

function problemWith(record: DecisionRecord, field: FieldFact): Problem {
  const { text, written, label } = field;
  const day = isImpossibleDate(text) ? undefined : only(readDate(text).dates);
  const at = placeIn(record, field);
  const fault = ISO_DAY.test(text) ? 'not a valid date' : 'not YYYY-MM-DD';
  return {
    at,
    excerpt: text,
    message: `the "${written}" field of ${idOf(record)} is ${fault}, which \`isoDates\` asks for`,
    help: day?.length === 10 ? `write ${day}` : 'write it as year-month-day, such as 2026-01-31',
    detail: `${label} ${text}`,
    causes: [causes.line(at)],
  };
}

export const dateFormat = ruleWithNeeds({
  summary: 'A date field is not YYYY-MM-DD, which `isoDates` asks for',
  severity: 'error',
  setting: 'isoDates',
  needs: ['fieldsOf'],
  check: ({ logs, settings, fieldsOf }) =>
    [...fieldsOf(logs.records.filter(({ path }) => policyAt(settings, path).isoDates))].flatMap(([record, fields]) =>
      dateFields(fields).flatMap((field) => (isIsoDate(field) ? [] : problemWith(record, field))),
    ),
});
