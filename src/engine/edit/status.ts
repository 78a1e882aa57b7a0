import { only } from '../../base/collections.js';
import { action, remedy } from '../../base/remedy.js';
import { amend } from '../../edit/relation/amend.js';
import { supersede } from '../../edit/relation/supersede.js';
import { chooseStatus, setStatus } from '../../edit/status/set-status.js';
import { isRetired } from '../../languages/status.js';
import { unansweredAmendments } from '../../log/amendments.js';
import { argumentFor, idOf } from '../../log/ids.js';
import { isProven } from '../../log/supersessions.js';
import type { Editor } from './editor.js';

export async function changeStatus(editor: Editor, id: string, typed: string): Promise<void> {
  const { logs } = editor.before;
  const record = editor.pick(id);
  const status = chooseStatus(editor.run.settings.statuses, typed, record.log);
  const proven = logs.supersessions.filter(isProven);
  const successors = proven
    .filter(({ older, state }) => older === record && state === 'effective')
    .map(({ newer }) => newer);
  const successor = only(successors);
  // The folder that a record is in may be all that gives its status.
  const isSetByFolder = !record.statement && record.status === status.kind && !status.isExact;
  if (status.kind === 'superseded' && successor)
    editor.apply(...supersede(editor.style(), logs, { older: record, newer: successor, partial: false }));
  else if (!isSetByFolder) editor.apply(setStatus(editor.style(), record, status));
  if (status.kind === 'superseded' && !successor && !record.facts.namesSuccessor) {
    editor.notes.add(remedy`name its successor with ${action('supersede', argumentFor(record, logs), '--by', '<id>')}`);
  }

  // Accepting a proposal puts its claims into effect.
  const claimed =
    status.kind === 'accepted' ? proven.filter(({ newer, older }) => newer === record && !isRetired(older.status)) : [];
  for (const { older } of claimed)
    editor.apply(...supersede(editor.style(), logs, { older, newer: record, partial: false }));
  const edited = await editor.logs();
  const owed = status.kind === 'accepted' && record.status === 'proposed' ? unansweredAmendments(edited) : [];
  for (const pair of owed.filter(({ newer }) => newer.path === record.path))
    editor.apply(...amend(editor.style(), edited, pair));
  for (const { newer, older, partial, state, claims } of isRetired(status.kind) ? [] : edited.supersessions) {
    if (older.path === record.path && !partial && state === 'effective')
      editor.notes.add(
        `the log still says that ${idOf(newer)} supersedes ${idOf(record)}, in ${claims.map(({ author, claim }) => `${author.path}:${claim.line}`).join(' and ')}; take that out if it no longer holds`,
      );
  }
}
