import { remedyText } from '../../src/base/remedy.js';
import { amendRecord } from '../../src/engine/edit/amend.js';
import { fixFindings } from '../../src/engine/edit/fix.js';
import { writeIndexes } from '../../src/engine/edit/indexes.js';
import { addRecord } from '../../src/engine/edit/new.js';
import { renumber } from '../../src/engine/edit/renumber.js';
import { runEdit } from '../../src/engine/edit/run-edit.js';
import { changeStatus } from '../../src/engine/edit/status.js';
import { supersedeRecord } from '../../src/engine/edit/supersede.js';
import { runOn } from './memory.js';

const drafting = (drafter) => (run) => runEdit(run, {}, drafter);

/** Each command's edit, through the use cases that a front end calls. */
export const EDITS = {
  new:
    (topic, options = {}) =>
    (run) => {
      const settings = { ...run.settings, preCreate: { ...run.settings.preCreate, enabled: false } };
      return runEdit({ ...run, settings }, { startsLog: true }, (editor) => addRecord(editor, { topic, ...options }));
    },
  status: (id, status, reason = undefined) => drafting((editor) => changeStatus(editor, `${id}`, status, reason)),
  supersede: (older, newer, partial = false) =>
    drafting((editor) => supersedeRecord(editor, `${older}`, `${newer}`, partial)),
  amend: (older, newer) => drafting((editor) => amendRecord(editor, `${older}`, `${newer}`)),
  renumber: (id, number) => drafting((editor) => renumber(editor, `${id}`, number)),
  index: () => drafting(writeIndexes),
  fix:
    (request = {}) =>
    (run) =>
      fixFindings(run, request),
};

/** The files after an edit that is made in memory, and its notes. */
export async function afterEdit(files, edit) {
  const run = runOn(files);
  const { notes } = await edit(run);
  return { files: run.repo.files, notes: notes.map((note) => remedyText(note)) };
}

/** The record that `new` adds. The notes are without the one that every proposal gets. */
export async function afterNew(files, topic, options = {}) {
  const after = await afterEdit(files, EDITS.new(topic, options));
  const path = Object.keys(after.files).find((one) => !(one in files));
  const notes = after.notes.filter((note) => !note.includes(' is a proposal; '));
  return { ...after, notes, path, text: after.files[path] };
}
