import type { Run } from '../run.js';
import { amendRecord } from './amend.js';
import type { Editor } from './editor.js';
import { writeIndexes } from './indexes.js';
import { addRecord } from './new.js';
import { writePolicy } from './policy.js';
import { renumber as renumberRecord } from './renumber.js';
import { type EditRequest, runEdit } from './run-edit.js';
import { changeStatus } from './status.js';
import { supersedeRecord } from './supersede.js';

// The edits that a `Session` offers. Each takes the `Run` as its first argument. This module is loaded on first use.

export { findOrStartLog } from './first-log.js';
export { fixFindings } from './fix.js';
export { readIndexes } from './indexes.js';
export { readPolicy } from './policy.js';

const edit =
  <Args extends unknown[], Result>(draft: (editor: Editor, ...args: Args) => Result) =>
  (run: Run, request: EditRequest, ...args: Args) =>
    runEdit(run, request, (editor) => draft(editor, ...args));

export const add = edit(addRecord);
export const amend = edit(amendRecord);
export const index = edit(writeIndexes);
export const policy = edit(writePolicy);
export const renumber = edit(renumberRecord);
export const status = edit(changeStatus);
export const supersede = edit(supersedeRecord);
