import { action, remedy } from '../base/remedy.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { type FieldFact, fieldKey, fieldsNamed, isNameOf } from '../record/fields.js';
import { policyAt } from './policy.js';
import { causes, locatedAt, placeIn, titlePlace } from './problem-parts.js';
import { type Problem, ruleWithNeeds } from './rule.js';

const LACKS = { empty: 'is empty', placeholder: 'is still a placeholder' };

/**
 * True if the record has a real value for the field. The status and the title can be written in more ways than other
 * fields, so they are also looked up in the record's facts.
 */
function isFilledIn({ facts, status, statement }: DecisionRecord, fields: readonly FieldFact[], name: string): boolean {
  const isFilled = fieldsNamed(fields, name).some(({ lack }) => !lack);
  if (!isNameOf(name, 'status')) return isFilled || (isNameOf(name, 'title') && Boolean(facts.title));
  if (status !== 'none') return status !== 'other' || !FIELD_WORDS.unfilled.test(statement?.text ?? '');
  return isFilled && !facts.placeholders?.some(({ isStatus }) => isStatus);
}

/** Returns the names of the required fields that are missing, empty or still a placeholder. */
export function missingFieldNames(
  record: DecisionRecord,
  fields: readonly FieldFact[],
  names: readonly string[],
): string[] {
  return names.filter((name) => !isFilledIn(record, fields, name));
}

function problemWith(record: DecisionRecord, fields: readonly FieldFact[], name: string, logs: LogSet): Problem {
  const [blank] = fieldsNamed(fields, name);
  const isStatus = isNameOf(name, 'status');
  const place = blank ? { ...placeIn(record, blank), message: blank.text } : titlePlace(record);
  const fault = blank
    ? `the "${name}" field of ${idOf(record)} ${LACKS[blank.lack ?? 'placeholder']}, and \`requiredFields\` asks for it`
    : `${idOf(record)} has no "${name}" field, which \`requiredFields\` asks for`;
  return {
    ...locatedAt(place),
    message: fault,
    help: isStatus
      ? remedy`run ${action('status', argumentFor(record, logs), '<status>')}`
      : blank
        ? 'fill it in'
        : `add it near the top, as in \`${name}: …\``,
    detail: fieldKey(name),
    causes: [...(blank ? [causes.line(place)] : []), ...(isStatus ? [causes.section(record, 'status')] : [])],
  };
}

export const missingField = ruleWithNeeds({
  summary: 'A field that `requiredFields` asks for is absent, empty or a placeholder',
  severity: 'error',
  setting: 'requiredFields',
  needs: ['fieldsOf'],
  check: ({ logs, settings, fieldsOf }) => {
    const required = ({ path }: DecisionRecord): readonly string[] => policyAt(settings, path).requiredFields;
    return [...fieldsOf(logs.records.filter((record) => required(record).length))].flatMap(([record, fields]) =>
      missingFieldNames(record, fields, required(record)).map((name) => problemWith(record, fields, name, logs)),
    );
  },
});
