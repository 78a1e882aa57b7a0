import { only } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { printable } from '../../base/escape.js';
import { folderOf } from '../../base/paths.js';
import { squeeze } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { amend } from '../../edit/relation/amend.js';
import { supersede } from '../../edit/relation/supersede.js';
import { chooseStatus, type StatusChoice, setStatus } from '../../edit/status/set-status.js';
import { type NewReason, withReason } from '../../edit/status/write-reason.js';
import { recordLanguage } from '../../edit/style/language.js';
import { learnReasonStyle, reasonSamples } from '../../edit/style/reasons.js';
import { formatOf } from '../../formats/registry.js';
import { isRetired } from '../../languages/status.js';
import { amendmentsWithoutBackReference } from '../../log/amendments.js';
import { argumentFor, idOf } from '../../log/ids.js';
import { inForceFor } from '../../log/in-force.js';
import type { DecisionRecord, LogSet, Supersession } from '../../log/model.js';
import { isProven } from '../../log/supersessions.js';
import { textsOf } from '../../repo/tree.js';
import { policyAt } from '../../rules/policy.js';
import { severityOf } from '../../rules/registry.js';
import type { Editor } from './editor.js';

/** The supersessions that replace this record completely and are in effect. */
function replacing({ supersessions }: LogSet, { path }: DecisionRecord): Supersession[] {
  return supersessions.filter(({ older, partial, state }) => older.path === path && !partial && state === 'effective');
}

/** When a record is accepted, updates the records that it supersedes or amends by a plain claim. */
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
  for (const pair of amendmentsWithoutBackReference(edited).filter(
    ({ newer, certain }) => certain && newer.path === record.path,
  ))
    editor.apply(...amend(editor.style(), edited, pair));
}

/**
 * Handles the claims that still supersede a restored record. The claim of a deprecated successor is ended by naming it
 * in the restored record's status. Any other claim gets a note, since the user must remove it.
 */
async function endClaimsOn(editor: Editor, record: DecisionRecord, status: StatusChoice): Promise<void> {
  for (const { newer, older } of replacing(await editor.logs(), record))
    if (record.status === 'superseded' && status.kind === 'accepted' && newer.status === 'deprecated')
      editor.apply(setStatus(editor.style(), older, { ...status, formerSuccessor: newer }));
  for (const { newer, claims } of replacing(await editor.logs(), record))
    editor.notes.add(
      `the log still says that ${idOf(newer)} supersedes ${idOf(record)}, in ${claims.map(({ author, claim }) => `${author.path}:${claim.line}`).join(' and ')}; remove that if it is no longer true`,
    );
}

/** Adds a note for each record that this one superseded, if no record in force replaces it any more. */
async function noteLeftRetired(editor: Editor, { path }: DecisionRecord): Promise<void> {
  const logs = await editor.logs();
  for (const { newer, older, partial } of logs.supersessions)
    if (newer.path === path && !partial && older.status === 'superseded' && !inForceFor(logs, older).length)
      editor.notes.add(
        remedy`${idOf(older)} is still marked superseded by ${idOf(newer)}, so neither is in force; to restore it, run ${action('status', argumentFor(older, logs), 'accepted')}`,
      );
}

/**
 * Writes the reason for a status change. `before` is the record before the change, and `written` is the typed reason.
 */
async function giveReason(
  editor: Editor,
  before: DecisionRecord,
  status: StatusChoice,
  written: string,
): Promise<void> {
  const text = printable(squeeze(written));
  if (!text) throw new UserError('the reason is empty', 'say why, or leave out --reason');
  const record = (await editor.logs()).byPath.get(before.path) ?? before;
  const others = reasonSamples(record);
  const texts = textsOf(editor.before.tree, others);
  const samples = others.map((other) => ({ record: other, text: texts.get(other.path) ?? '' }));
  const policy = policyAt(editor.run.settings, record.path);
  const style = learnReasonStyle(samples, status.kind);
  // Do not add the reason as a new section: that would count as rewording a frozen record.
  if (style.reason?.form === 'heading' && severityOf('frozen-record', policy) !== 'off') style.reason = undefined;
  const reason: NewReason = {
    text,
    today: editor.today,
    isNewStatus:
      before.status !== record.status || (status.kind === 'other' && before.statement?.text !== record.statement?.text),
    language: recordLanguage(record),
    style,
    keepsStatusBare: editor.style().tools.some(({ folder }) => folder === folderOf(record.path)),
    isoDates: policy.isoDates,
  };
  editor.apply({ record, change: (current) => withReason(current, formatOf(record.path), reason) });
}

/** With one of these statuses, a record is not in force and need not have a successor. */
const STATUSES_WITHOUT_SUCCESSOR = ['proposed', 'rejected', 'deprecated'];

export async function changeStatus(editor: Editor, id: string, typed: string, reason?: string): Promise<void> {
  const { logs } = editor.before;
  const record = editor.pick(id);
  const status = chooseStatus(policyAt(editor.run.settings, record.path), typed, record.log);
  const pair = only(replacing(logs, record).filter(isProven));
  // A record may get its status from its folder alone. If that status is already right, write nothing.
  const isSetByFolder = !record.statement && record.status === status.kind && !status.isExact;
  if (status.kind === 'superseded' && pair) editor.apply(...supersede(editor.style(), logs, pair));
  else if (!isSetByFolder) editor.apply(setStatus(editor.style(), record, status));
  if (status.kind === 'superseded' && !pair && !record.facts.namesSuccessor) {
    editor.notes.add(remedy`name its successor with ${action('supersede', argumentFor(record, logs), '--by', '<id>')}`);
  }
  if (status.kind === 'accepted') await completeClaims(editor, record);
  if (!isRetired(status.kind)) await endClaimsOn(editor, record, status);
  if (reason !== undefined) await giveReason(editor, record, status, reason);
  if (STATUSES_WITHOUT_SUCCESSOR.includes(status.kind)) await noteLeftRetired(editor, record);
}
