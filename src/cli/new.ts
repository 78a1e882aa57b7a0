import { only, unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isWithin, leavesRoot } from '../base/paths.js';
import { printable, squeeze, toJson } from '../base/text.js';
import { validateTopic } from '../check/pre-create.js';
import type { Editor } from '../edit/editor.js';
import { draftRecord, findDrafted } from '../edit/new-record.js';
import { claimSupersession, supersede } from '../edit/supersede.js';
import { gitSetting } from '../git/history.js';
import { pathFromRoot } from '../git/workspace.js';
import { firstLogFolder } from '../install/init.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { splitTitle } from '../record/title.js';
import { preCreateText } from '../report/text.js';
import type { EditOptions } from './changes.js';
import { chooseStatus, pick, runEdit } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

interface NewOptions extends EditOptions {
  category?: string;
  status?: string;
  supersedes?: string[];
  dir?: string;
}

const largest = (logs: readonly DecisionLog[]): DecisionLog | undefined =>
  logs.toSorted((a, b) => b.records.length - a.records.length)[0];

function chooseLog(
  editor: Editor,
  cwd: string,
  dir: string | undefined,
  replaced: DecisionRecord | undefined,
): { log: DecisionLog | undefined; folder: string } {
  const { before, session } = editor;
  const { logs } = before.logs;
  const folder = pathFromRoot(session.workspace.root, cwd, dir ?? '.');
  if (leavesRoot(folder)) throw new UserError(`${dir} is outside the repository`);
  const filedHere = logs.filter(({ records }) =>
    records.some(({ path }) => isWithin(path, folder) && !path.slice(folder.length + 1).includes('/')),
  );
  const here = largest(filedHere) ?? largest(logs.filter((log) => log.folder !== '' && isWithin(folder, log.folder)));
  if (dir !== undefined) return { log: here, folder };
  if (replaced) return { log: replaced.log, folder: replaced.log.folder };
  if (here) return { log: here, folder };
  const roots = unique(logs.map(({ root }) => root));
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

export async function newCommand(terminal: Terminal, [topic = '']: string[], options: NewOptions): Promise<ExitCode> {
  return runEdit(terminal, { ...options, startsLog: true }, async (editor) => {
    const { session, before, notes } = editor;
    const replaced = unique((options.supersedes ?? []).map((id) => pick(editor, terminal, id)));
    const { log, folder } = chooseLog(editor, terminal.cwd, options.dir, replaced[0]);
    const status = chooseStatus(editor, options.status ?? (replaced.length ? 'accepted' : 'proposed'), log);
    const title = printable(splitTitle(squeeze(topic)).text);
    const category = options.category && printable(squeeze(options.category));
    const neighbours = before.logs.records.filter((record) => record.log.root === log?.root);
    const verdict = validateTopic({ topic: title, category, supersedes: replaced }, neighbours, session.settings);
    if (!verdict.proceed) {
      terminal.print(
        options.format === 'json' ? toJson({ ok: false, ...verdict }) : preCreateText(verdict, terminal.paint),
      );
      return 1;
    }
    if (!title) throw new UserError('the topic is empty');
    notes.push(...verdict.warnings);

    const author = session.workspace.repository ? await gitSetting(session.workspace.root, 'user.name') : '';
    const path = await draftRecord(editor, { log, folder, title, status, category, author });
    for (const { path: oldPath } of replaced) {
      const logs = await editor.logs();
      const [newer, older] = [logs.byPath.get(path), logs.byPath.get(oldPath)];
      if (!newer || !older) continue;
      const waits = status.kind === 'proposed' || status.kind === 'rejected';
      (waits ? claimSupersession : supersede)(editor, logs, older, newer, false);
      if (status.kind === 'proposed')
        notes.push(
          `${idOf(older)} stays in force until you run \`adr-guard status ${argumentFor(newer, logs)} accepted\``,
        );
    }
    await findDrafted(editor, path);
    return undefined;
  });
}
