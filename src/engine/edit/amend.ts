import { UserError } from '../../base/errors.js';
import { action, remedy } from '../../base/remedy.js';
import { amend } from '../../edit/relation/amend.js';
import { sideOf } from '../../edit/relation/side.js';
import { isRetired } from '../../languages/status.js';
import { argumentFor, idOf } from '../../log/ids.js';
import { currentSuccessors } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import type { Editor } from './editor.js';
import { makeException } from './exception.js';

export function requireAmendable(logs: LogSet, older: DecisionRecord): void {
  if (!isRetired(older.status)) return;
  const [successor] = currentSuccessors(logs, older);
  throw new UserError(
    `${idOf(older)} is ${older.status}, so nothing of it is left to amend`,
    successor ? `amend its successor, ${idOf(successor)}` : 'cite it from the new record instead',
  );
}

export function amendRecord(editor: Editor, old: string, by: string): void {
  const { logs } = editor.before;
  const [older, newer] = [editor.pickAnywhere(old), editor.pick(by)];
  if (older.log.external) {
    makeException(editor, logs, sideOf({ older, newer, partial: false }, 'amends'));
    return;
  }
  const accept = action('status', argumentFor(newer, logs), 'accepted');
  const isStated = (first: DecisionRecord, second: DecisionRecord): boolean =>
    logs.amendments.some((pair) => pair.older === first && pair.newer === second);
  if (older === newer) throw new UserError(`${idOf(older)} cannot amend itself`);
  if (isStated(newer, older) && !isStated(older, newer))
    throw new UserError(
      `${idOf(older)} already amends ${idOf(newer)}`,
      'the old record comes first, and the new one after --by',
    );
  if (newer.status === 'rejected')
    throw new UserError(
      `${idOf(newer)} is rejected, so it amends nothing`,
      remedy`run ${accept} first if it is in force`,
    );
  requireAmendable(logs, older);
  editor.apply(...amend(editor.style(), logs, { older, newer }, newer.status !== 'proposed'));
  if (newer.status === 'proposed')
    editor.notes.add(
      remedy`${idOf(newer)} is still proposed, so ${idOf(older)} is left as it is until you run ${accept}`,
    );
}
