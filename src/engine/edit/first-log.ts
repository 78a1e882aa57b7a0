import { cleanPath, joinPath } from '../../base/paths.js';
import { DEFAULT_EXTENSION, formatOf } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import type { Draft } from '../../repo/draft.js';
import { textIn } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { type Editor, openEditor } from './editor.js';

const DEFAULT_LOG_FOLDER = 'docs/adr';

/** Where a log is to start: the folder that the config or `.adr-dir` names, or else the usual one. */
export function firstLogFolder({ run, before }: Editor): string {
  const declared = before.tree.list().files.has('.adr-dir') ? textIn(before.tree, '.adr-dir').trim() : '';
  return run.scope.dirs?.[0] ?? (declared ? cleanPath(declared) : DEFAULT_LOG_FOLDER);
}

function startLog(draft: Draft, folder: string, today: string): void {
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

/** The logs that are there. If they hold no record, a first one goes into the draft. */
export async function findOrStartLog(run: Run, draft: Draft): Promise<LogSet> {
  const editor = await openEditor(run);
  const { logs } = editor.before;
  if (!logs.records.length) startLog(draft, firstLogFolder(editor), editor.today);
  return logs;
}
