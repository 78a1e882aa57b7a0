import { nameOf } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import type { FillInValues } from '../../edit/new/fill-in.js';
import { withFields } from '../../edit/new/required-fields.js';
import type { DecisionRecord } from '../../log/model.js';
import { readFields } from '../../record/read-fields.js';
import { dateFields, isIsoDate } from '../../rules/date-format.js';
import { matchesFileNamePattern } from '../../rules/file-name-pattern.js';
import { missingFieldNames } from '../../rules/missing-field.js';
import { policyAt } from '../../rules/policy.js';
import type { Editor } from './editor.js';

/** Adds the fields that the policy requires to a new record, and notes what its author still has to do. */
export function meetPolicy(
  editor: Editor,
  record: DecisionRecord,
  samples: readonly string[],
  filling: FillInValues,
): void {
  const { draft, notes, run } = editor;
  const { path } = record;
  const { requiredFields, isoDates, fileNamePattern } = policyAt(run.settings, path);
  if (fileNamePattern && !matchesFileNamePattern(fileNamePattern, record))
    notes.add(
      `${nameOf(path)} does not match \`fileNamePattern\`, which is ${fileNamePattern}; rename it before you commit`,
    );
  if (!requiredFields.length && !isoDates) return;
  const fields = () => readFields(draft.text(path), filling.format);
  const undated = isoDates ? dateFields(fields()).filter((field) => field.lack && !isIsoDate(field)) : [];
  const names = [...missingFieldNames(record, fields(), requiredFields), ...undated.map(({ written }) => written)];
  draft.edit(path, (text) => withFields(text, names, samples, filling));
  const lacked = missingFieldNames(record, fields(), requiredFields);
  if (lacked.length) notes.add(`fill in ${listed(lacked, Infinity)}, which \`requiredFields\` asks for`);
}
