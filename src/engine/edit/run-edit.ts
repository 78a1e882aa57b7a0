import { notUnicodeIn, notUnicodeNote } from '../read/file-notes.js';
import { requireAnyRecords } from '../read/versions.js';
import { type Run, refuseBare } from '../run.js';
import { noteCitingCode } from './citing-code.js';
import { type EditOutcome, type Editor, openEditor } from './editor.js';
import { refreshIndexes } from './indexes.js';

export interface EditRequest {
  dryRun?: boolean;
  /** True if the edit may run when there are no records yet. */
  startsLog?: boolean;
}

/**
 * Runs `drafter`, updates the index pages, and writes all of the changes or none. `result` is what `drafter` returned.
 */
export function runEdit<Result>(
  run: Run,
  { dryRun, startsLog }: EditRequest,
  drafter: (editor: Editor) => Result,
): Promise<EditOutcome & { result: Awaited<Result> }> {
  refuseBare(run.repo, 'an edit');
  return run.repo.withEditLock({ dryRun, waiter: run.host }, async (write) => {
    const editor = await openEditor(run);
    const { before, draft, notes } = editor;
    if (!startsLog) requireAnyRecords(run, before);
    const result = await drafter(editor);
    const edited = new Set(draft.changes().map(({ to }) => to));
    for (const path of edited) editor.requireOwnPath(path ?? '');
    await refreshIndexes(editor, ({ path }) => edited.has(path));
    await noteCitingCode(editor);
    const changes = draft.changes();
    await run.host?.checkpoint();
    write(changes);
    // Skip the files that were already reported as not Unicode when the logs were read.
    const named = new Set(notUnicodeIn(before.logs));
    const guessed = changes.flatMap(({ from, before }) => (from && before?.isGuessed && !named.has(from) ? from : []));
    notes.add(...run.notes.all, ...notUnicodeNote(guessed));
    return { changes, notes: notes.all, result };
  });
}
