import { supersede } from '../../src/edit/relation/supersede.js';
import { setStatus } from '../../src/edit/status/set-status.js';
import { audit } from '../../src/engine/check/audit.js';
import { Editor } from '../../src/engine/edit/editor.js';
import { draftFixes, reasonsLeft } from '../../src/engine/edit/fix.js';
import { indexPagesOf, refreshIndexes, writeIndexBlock } from '../../src/engine/edit/indexes.js';
import { draftRecord } from '../../src/engine/edit/new-record.js';
import { renumber } from '../../src/engine/edit/renumber.js';
import { Draft } from '../../src/repo/draft.js';
import { inMemory } from './memory.js';

const numbered = (editor, number) => editor.before.logs.records.find((record) => record.number === number);

/** Each command's edit, by record numbers. */
export const EDITS = {
  new:
    (title, options = {}) =>
    async (editor) => {
      const [log] = editor.before.logs.logs;
      const status = { kind: 'proposed', word: 'proposed' };
      await draftRecord(editor, { log, folder: log.folder, title, status, author: '', ...options });
    },
  status: (number, kind) => (editor) => setStatus(editor, numbered(editor, number), { kind, word: kind }),
  supersede:
    (older, newer, partial = false) =>
    (editor) =>
      supersede(editor, editor.before.logs, numbered(editor, older), numbered(editor, newer), partial),
  renumber: (from, to) => (editor) => renumber(editor, numbered(editor, from), to),
  index: () => (editor) => {
    for (const page of indexPagesOf(editor, editor.before.logs)) writeIndexBlock(editor, editor.before.logs, page);
  },
  fix: () => async (editor) => {
    const { logs, verdicts } = await audit(editor.session, { snapshot: editor.before.snapshot, tips: [] });
    await draftFixes(editor, logs, verdicts);
    editor.notes.push(...reasonsLeft(logs, verdicts));
  },
};

/** The files after an edit that is made in memory, and its notes. */
export async function afterEdit(files, edit) {
  const { session, snapshot } = inMemory(files);
  const draft = new Draft({
    presenceOf: (path) => (path in files ? 'on disk' : 'absent'),
    open: (path) => ({ text: files[path], bytes: Buffer.from(files[path]) }),
    encode: (_, text) => Buffer.from(text),
  });
  const editor = new Editor(session, { snapshot, logs: await session.logsOf(snapshot) }, draft);
  await edit(editor);
  const touched = new Set(draft.changes().map(({ to }) => to));
  await refreshIndexes(editor, ({ path }) => touched.has(path));
  const edited = { ...files };
  for (const { from, to, after } of draft.changes()) {
    if (from !== to) delete edited[from];
    edited[to] = after?.text ?? files[from];
  }
  return { files: edited, notes: editor.notes };
}
