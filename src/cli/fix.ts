import { audit } from '../check/audit.js';
import type { Session } from '../check/session.js';
import { verifyTarget } from '../check/targets.js';
import { applyChanges } from '../edit/apply.js';
import { Editor } from '../edit/editor.js';
import { draftFixes } from '../edit/fix.js';
import { changesText, describeChange } from './changes.js';
import type { Terminal } from './terminal.js';

interface FixOptions {
  base: string | undefined;
  dryRun: boolean;
  /** False when stdout is kept for a machine format. The changes then go into the report's notes. */
  prints: boolean;
}

/** One fix can uncover another: a mended link may show a claim to be stale. */
const MOST_ROUNDS = 4;

export async function fixFindings(
  terminal: Terminal,
  session: Session,
  { base, dryRun, prints }: FixOptions,
): Promise<void> {
  const target = verifyTarget(session, { base });
  let { logs, verdicts } = await audit(session, target);
  const editor = new Editor(session, { snapshot: target.snapshot, logs });
  for (let round = 0; round < MOST_ROUNDS && verdicts.some(({ fix }) => fix); round++) {
    await draftFixes(editor, logs, verdicts);
    ({ logs, verdicts } = await audit(session, { ...target, snapshot: editor.draft.over(target.snapshot) }));
  }
  const changes = editor.draft.changes();
  await terminal.checkpoint();
  if (!dryRun) applyChanges(session.workspace.root, changes);
  const listed = prints ? [] : changes.map((change) => `${dryRun ? 'would have ' : ''}${describeChange(change)}`);
  for (const note of [...editor.notes, ...listed]) session.notes.add(note);
  if (prints && changes.length) terminal.print(`${changesText(changes, dryRun, terminal.paint)}\n`);
}
