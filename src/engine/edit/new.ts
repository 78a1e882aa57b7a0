import { only, unique } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { printable } from '../../base/escape.js';
import { isWithin, joinPath, leavesRoot } from '../../base/paths.js';
import { squeeze } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import type { Template } from '../../edit/new/template.js';
import { amend } from '../../edit/relation/amend.js';
import { sideOf } from '../../edit/relation/side.js';
import { claimSupersession, supersede } from '../../edit/relation/supersede.js';
import { chooseStatus, type StatusChoice } from '../../edit/status/set-status.js';
import { argumentFor, idOf } from '../../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { ToolLog } from '../../log/other-tools.js';
import { splitTitle } from '../../record/title.js';
import type { PreCreateResult } from '../../report/report.js';
import { policyAt } from '../../rules/policy.js';
import type { RuleSettings } from '../../rules/settings.js';
import { validateTopic } from '../ask/pre-create.js';
import { requireAmendable } from './amend.js';
import type { Editor } from './editor.js';
import { makeException, noteBareCitations } from './exception.js';
import { firstLogFolder } from './first-log.js';
import { draftRecord, findDrafted, type NewRecord } from './new-record.js';
import { justWritten } from './repeated.js';

export interface NewRequest {
  topic: string;
  category?: string;
  status?: string;
  supersedes?: readonly string[];
  amends?: readonly string[];
  dir?: string;
  template?: Template;
}

/** The result of `new`. `path` is absent if the validator rejects the topic. */
export interface NewResult {
  verdict: PreCreateResult;
  path?: string;
}

const largest = (logs: readonly DecisionLog[]): DecisionLog | undefined =>
  logs.toSorted((a, b) => b.records.length - a.records.length)[0];

function chooseLog(editor: Editor, dir?: string, replaced?: DecisionRecord): Pick<NewRecord, 'log' | 'folder'> {
  const { before, run } = editor;
  const { logs, roots } = before.logs;
  const folder = run.repo.pathOf(dir ?? '.');
  if (leavesRoot(folder)) throw new UserError(`${dir} is outside the repository`);
  const filedHere = logs.filter(({ records }) =>
    records.some(({ path }) => isWithin(path, folder) && !path.slice(folder.length + 1).includes('/')),
  );
  const here = largest(filedHere) ?? largest(logs.filter((log) => log.folder !== '' && isWithin(folder, log.folder)));
  if (dir !== undefined) return { log: here, folder };
  if (replaced) return { log: replaced.log, folder: replaced.log.folder };
  if (here) return { log: here, folder };
  const root = only(roots) ?? only(roots.filter((candidate) => folder && isWithin(candidate, folder)));
  if (roots.length && root === undefined)
    throw new UserError(`there are several logs: ${roots.join(', ')}`, 'choose one with --dir <folder>');
  const inRoot = logs.filter((log) => log.root === root);
  const log =
    largest(
      inRoot.filter(({ records }) => records.some(({ path }) => !path.slice((root?.length ?? 0) + 1).includes('/'))),
    ) ?? largest(inRoot);
  return { log, folder: log?.folder ?? firstLogFolder(editor) };
}

/** The status of a new record: the default in another tool's config, or else proposed. */
function firstStatus(policy: RuleSettings, log: DecisionLog | undefined, tools: readonly ToolLog[]): StatusChoice {
  const { defaultStatus = 'proposed', config } = tools.find((tool) => tool.defaultStatus) ?? {};
  const status = catchUserError(() => chooseStatus(policy, defaultStatus, log));
  if (!(status instanceof UserError)) return status;
  throw new UserError(config ? `\`default_status\` in ${config}: ${status.message}` : status.message, status.remedy);
}

/** Drafts a new record with its relations. Drafts nothing if the validator rejects the topic. */
export async function addRecord(editor: Editor, request: NewRequest): Promise<NewResult> {
  const { run, before, notes } = editor;
  const replaced = unique((request.supersedes ?? []).map((id) => editor.pickAnywhere(id, request.dir)));
  const amended = unique((request.amends ?? []).map((id) => editor.pickAnywhere(id, request.dir)));
  for (const older of amended) {
    if (replaced.includes(older)) throw new UserError(`${idOf(older)} cannot be both superseded and amended`);
    requireAmendable(before.logs, older);
  }
  const cited = [...replaced, ...amended];
  const { log, folder } = chooseLog(
    editor,
    request.dir,
    cited.find(({ log }) => !log.external),
  );
  editor.requireOwnPath(folder);
  const tools = run.scope.toolsIn(before.tree).logs.filter((tool) => [folder, log?.root].includes(tool.folder));
  // The record has no file name yet. Any name will do, since the policy depends on the folder.
  const policy = policyAt(run.settings, joinPath(folder, 'record'));
  const typed = request.status ?? (cited.length ? 'accepted' : undefined);
  const status = typed === undefined ? firstStatus(policy, log, tools) : chooseStatus(policy, typed, log);
  const topic = printable(squeeze(request.topic));
  const title = splitTitle(topic).text;
  const category = request.category && printable(squeeze(request.category));
  const alike = log?.records.filter(
    (record) => !cited.includes(record) && [status.kind, 'none'].includes(record.status),
  );
  const written = justWritten(run.repo, alike ?? [], topic);
  const neighbours = before.logs.records.filter((record) => record.log.root === log?.root && record !== written);
  const verdict = await validateTopic(run, before, { topic: title, category, cited, followsLog: true }, neighbours);
  if (!verdict.proceed) return { verdict };
  if (!title) throw new UserError('the topic is empty');
  notes.add(...verdict.warnings);
  if (written) notes.add(`${written.path} already has this title, so no second record was added`);

  const author = run.repo.checkout?.userName() ?? '';
  const { template } = request;
  const path =
    written?.path ?? (await draftRecord(editor, { log, folder, topic, status, category, author, template, tools }));
  for (const record of cited) {
    const logs = await editor.logs();
    const [newer, older] = [logs.byPath.get(path), record.log.external ? record : logs.byPath.get(record.path)];
    if (!newer || !older) continue;
    if (older.log.external) {
      makeException(
        editor,
        logs,
        sideOf({ older, newer, partial: false }, amended.includes(record) ? 'amends' : 'supersedes'),
      );
      continue;
    }
    const waits = status.kind === 'proposed' || status.kind === 'rejected';
    if (amended.includes(record)) {
      editor.apply(...amend(editor.style(), logs, { older, newer }, !waits));
      continue;
    }
    editor.apply(...(waits ? claimSupersession : supersede)(editor.style(), logs, { older, newer, partial: false }));
    if (status.kind === 'proposed')
      notes.add(
        remedy`${idOf(older)} stays in force until you run ${action('status', argumentFor(newer, logs), 'accepted')}`,
      );
  }
  noteBareCitations(editor);
  const record = await findDrafted(editor, path);
  if (record.status === 'proposed' && !replaced.length) {
    const accept = action('status', argumentFor(record, await editor.logs()), 'accepted');
    notes.add(remedy`${idOf(record)} is a proposal; once it is written and agreed, run ${accept}`);
  }
  return { verdict, path };
}
