import { UserError } from '../../base/errors.js';
import { type Action, action, remedy } from '../../base/remedy.js';
import { sideOf } from '../../edit/relation/side.js';
import { claimSupersession, findPair, supersede } from '../../edit/relation/supersede.js';
import { argumentFor, idOf } from '../../log/ids.js';
import { isInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { isProven } from '../../log/supersessions.js';
import type { Editor } from './editor.js';
import { makeException, writeExternalRelation } from './exception.js';

function wouldLoop({ supersessions }: LogSet, older: DecisionRecord, newer: DecisionRecord): boolean {
  const replaced = new Set([older]);
  const whole = supersessions.filter((pair) => isProven(pair) && pair.state === 'effective');
  for (const record of replaced) for (const pair of whole) if (pair.newer === record) replaced.add(pair.older);
  return replaced.has(newer);
}

export function supersedeRecord(editor: Editor, old: string, by: string, partial = false): void {
  const { logs } = editor.before;
  const older = editor.pickAnywhere(old);
  const newer = older.log.external ? editor.pick(by) : editor.pickAnywhere(by);
  if (older.log.external) {
    makeException(editor, logs, sideOf({ older, newer, partial }, 'supersedes'));
    return;
  }
  if (newer.log.external) {
    if (!isInForce(logs, newer))
      throw new UserError(
        `${idOf(newer)} is not in force, so it supersedes nothing`,
        'if that has changed there, update this copy of its log first',
      );
    writeExternalRelation(editor, logs, sideOf({ older, newer, partial }, 'superseded by'));
    return;
  }
  const accept = (record: DecisionRecord): Action => action('status', argumentFor(record, logs), 'accepted');
  if (older === newer) throw new UserError(`${idOf(older)} cannot supersede itself`);
  if (!partial && wouldLoop(logs, older, newer))
    throw new UserError(
      `${idOf(older)} already supersedes ${idOf(newer)}, so this would make a loop`,
      'the old record comes first, and the new one after --by',
    );
  if (newer.status === 'rejected')
    throw new UserError(
      `${idOf(newer)} is rejected, so it supersedes nothing`,
      remedy`run ${accept(newer)} first if it is in force`,
    );
  if (partial && older.status === 'superseded' && findPair(logs, { older, newer, partial })?.partial === false)
    throw new UserError(`${idOf(older)} is marked as fully superseded`, remedy`run ${accept(older)} first`);
  const waits = newer.status === 'proposed' && older.status !== 'superseded';
  editor.apply(...(waits ? claimSupersession : supersede)(editor.style(), logs, { older, newer, partial }));
  if (waits)
    editor.notes.add(
      remedy`${idOf(newer)} is still proposed, so ${idOf(older)} is left as it is until you run ${accept(newer)}`,
    );
  else if (newer.status === 'proposed')
    editor.notes.add(remedy`${idOf(newer)} is still proposed; run ${accept(newer)} once it is decided`);
}
