import { type Audit, audit } from '../check/audit.js';
import type { Session } from '../check/session.js';
import { verifyTarget } from '../check/targets.js';
import { Draft } from '../edit/draft.js';
import { Editor } from '../edit/editor.js';
import { draftFixes, reasonsLeft } from '../edit/fix.js';
import { openCheckout } from '../repo/checkout.js';
import { changesText, describeChange } from './changes.js';
import { takingTurns } from './editing.js';
import type { Terminal } from './terminal.js';

interface FixOptions {
  base: string | undefined;
  dryRun: boolean;
  /** False when stdout is kept for a machine format. The changes then go into the report's notes. */
  prints: boolean;
}

/** One fix can uncover another: a mended link may show a claim to be stale. */
const MOST_ROUNDS = 4;

/** Gives the findings that the fixes leave. */
export function fixFindings(
  terminal: Terminal,
  session: Session,
  { base, dryRun, prints }: FixOptions,
): Promise<Audit> {
  return takingTurns(terminal, session.workspace, dryRun, async (write) => {
    const target = verifyTarget(session, { base });
    let left = await audit(session, target);
    const draft = new Draft(openCheckout(session.workspace));
    const editor = new Editor(session, { snapshot: target.snapshot, logs: left.logs }, draft);
    for (let round = 0; round < MOST_ROUNDS && (await draftFixes(editor, left.logs, left.verdicts)); round++)
      left = await audit(session, { ...target, snapshot: draft.over(target.snapshot) });
    const changes = draft.changes();
    await terminal.checkpoint();
    write(changes);
    const listed = prints ? [] : changes.map((change) => `${dryRun ? 'would have ' : ''}${describeChange(change)}`);
    for (const note of [...editor.notes, ...reasonsLeft(left.logs, left.verdicts), ...listed]) session.notes.add(note);
    if (prints && changes.length) terminal.print(`${changesText(changes, dryRun, terminal.paint)}\n`);
    return left;
  });
}
