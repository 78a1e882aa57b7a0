import { only } from '../../base/collections.js';
import { action, remedy } from '../../base/remedy.js';
import { amend } from '../../edit/relation/amend.js';
import { supersede } from '../../edit/relation/supersede.js';
import { chooseStatus, type StatusChoice, setStatus } from '../../edit/status/set-status.js';
import { isRetired } from '../../languages/status.js';
import { unansweredAmendments } from '../../log/amendments.js';
import { argumentFor, idOf } from '../../log/ids.js';
import { inForceFor } from '../../log/in-force.js';
import type { DecisionRecord, LogSet, Supersession } from '../../log/model.js';
import { isProven } from '../../log/supersessions.js';
import type { Editor } from './editor.js';

/** The whole supersessions of this record that are in effect. */
function replacing({ supersessions }: LogSet, { path }: DecisionRecord): Supersession[] {
  return supersessions.filter(({ older, partial, state }) => older.path === path && !partial && state === 'effective');
}

/** Accepting a record puts its plain claims into effect. */
async function completeClaims(editor: Editor, record: DecisionRecord): Promise<void> {
  const { logs } = editor.before;
  const wasProposed = record.status === 'proposed';
  const now = (await editor.logs()).supersessions.filter(({ newer, certain }) => certain && newer.path === record.path);
  for (const pair of logs.supersessions.filter(({ newer, older }) => newer === record && older !== record)) {
    const { older, partial, claims } = pair;
    const isOpen = !isRetired(older.status) || (wasProposed && !partial && older.status === 'deprecated');
    const own = claims.filter(({ author, claim }) => author === record && !claim.inferred);
    if (!isOpen) continue;
    const isCertain = now.some((one) => one.older.path === older.path);
    if (isCertain && (!partial || (wasProposed && own.some(({ plain }) => plain))))
      editor.apply(...supersede(editor.style(), logs, pair));
    else if (wasProposed && !partial && own.length)
      editor.notes.add(
        remedy`${idOf(record)} seems to supersede ${idOf(older)}; if it does, run ${action('supersede', argumentFor(older, logs), '--by', argumentFor(record, logs))}`,
      );
  }
  if (!wasProposed) return;
  const edited = await editor.logs();
  for (const pair of unansweredAmendments(edited).filter(({ newer, certain }) => certain && newer.path === record.path))
    editor.apply(...amend(editor.style(), edited, pair));
}

/** A deprecated successor's claim ends once the restored record names it. Any other has to be taken out by hand. */
async function endClaimsOn(editor: Editor, record: DecisionRecord, status: StatusChoice): Promise<void> {
  for (const { newer, older } of replacing(await editor.logs(), record))
    if (record.status === 'superseded' && status.kind === 'accepted' && newer.status === 'deprecated')
      editor.apply(setStatus(editor.style(), older, { ...status, formerSuccessor: newer }));
  for (const { newer, claims } of replacing(await editor.logs(), record))
    editor.notes.add(
      `the log still says that ${idOf(newer)} supersedes ${idOf(record)}, in ${claims.map(({ author, claim }) => `${author.path}:${claim.line}`).join(' and ')}; take that out if it no longer holds`,
    );
}

/** Names each record that this one had retired, where nothing is now in force in its place. */
async function noteLeftRetired(editor: Editor, { path }: DecisionRecord): Promise<void> {
  const logs = await editor.logs();
  for (const { newer, older, partial } of logs.supersessions)
    if (newer.path === path && !partial && older.status === 'superseded' && !inForceFor(logs, older).length)
      editor.notes.add(
        remedy`${idOf(older)} is still marked superseded by ${idOf(newer)}, so neither is in force; to restore it, run ${action('status', argumentFor(older, logs), 'accepted')}`,
      );
}

export async function changeStatus(editor: Editor, id: string, typed: string): Promise<void> {
  const { logs } = editor.before;
  const record = editor.pick(id);
  const status = chooseStatus(editor.run.settings.statuses, typed, record.log);
  const pair = only(replacing(logs, record).filter(isProven));
  // The folder that a record is in may be all that gives its status.
  const isSetByFolder = !record.statement && record.status === status.kind && !status.isExact;
  if (status.kind === 'superseded' && pair) editor.apply(...supersede(editor.style(), logs, pair));
  else if (!isSetByFolder) editor.apply(setStatus(editor.style(), record, status));
  if (status.kind === 'superseded' && !pair && !record.facts.namesSuccessor) {
    editor.notes.add(remedy`name its successor with ${action('supersede', argumentFor(record, logs), '--by', '<id>')}`);
  }
  if (status.kind === 'accepted') await completeClaims(editor, record);
  if (!isRetired(status.kind)) await endClaimsOn(editor, record, status);
  if (['proposed', 'rejected', 'deprecated'].includes(status.kind)) await noteLeftRetired(editor, record);
}
