import { UserError } from '../../base/errors.js';
import { folderOf, isWithin, joinPath } from '../../base/paths.js';
import { DEFAULT_EXTENSION, formatOf } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import type { EditDraft } from '../../repo/draft.js';
import type { Run } from '../run.js';
import { type Editor, openEditor } from './editor.js';

const DEFAULT_LOG_FOLDER = 'docs/adr';

/** The folder for a new log: the one that our config or another tool's config names, or else the default. */
export function firstLogFolder({ run, before }: Editor): string {
  if (run.scope.dirs?.[0] !== undefined) return run.scope.dirs[0];
  const { logs, faults } = run.scope.toolsIn(before.tree);
  const isAtRoot = ({ config }: { config: string }): boolean => !folderOf(config);
  const fault = faults.find(isAtRoot);
  if (fault) throw new UserError(fault.message, 'correct it, or choose a folder with --dir <folder>');
  return logs.find(isAtRoot)?.folder ?? DEFAULT_LOG_FOLDER;
}

function startLog(draft: EditDraft, folder: string, today: string): void {
  const path = joinPath(folder, `0001-record-architecture-decisions.${DEFAULT_EXTENSION}`);
  const { heading } = formatOf(path).write;
  const record = [
    heading(1, '1. Record architecture decisions'),
    `Date: ${today}`,
    heading(2, 'Status'),
    'Accepted',
    heading(2, 'Context'),
    'The code shows what we built. It does not show why, or what we turned down.',
    heading(2, 'Decision'),
    'We write each lasting decision down as a numbered record in this folder. When a decision changes, a new record takes\nits place, and the old one stays, marked as such.',
    heading(2, 'Consequences'),
    '`adr-guard new "<topic>"` starts a record, and git hooks keep the records consistent with one another.',
  ];
  draft.create(path, `${record.join('\n\n')}\n`);
}

/** Returns the existing logs. If there are no records and no external log, adds a first record to the draft. */
export async function findOrStartLog(run: Run, draft: EditDraft): Promise<LogSet> {
  const editor = await openEditor(run);
  const { logs } = editor.before;
  if (logs.records.length || run.externals().some((external) => external.isExpected() || external.logs())) return logs;
  const folder = firstLogFolder(editor);
  // Do not start a log inside a submodule: one that is not checked out may already contain the log.
  if (!run.externals().some((external) => external.folder && isWithin(folder, external.folder)))
    startLog(draft, folder, editor.today);
  return logs;
}
