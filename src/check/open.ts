import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import { loadSettings } from '../config/load.js';
import { workTreeSnapshot } from '../git/snapshot.js';
import { openWorkspace, pathFromRoot } from '../git/workspace.js';
import type { LogSet } from '../log/model.js';
import type { Version } from './baseline.js';
import { requireRecords } from './checks.js';
import { Session, type SessionOptions } from './session.js';

/** `options.dirs` are as typed in `cwd`. Folders that lie in another repository, or in none, are checked there. */
export function openSession(cwd: string, options: SessionOptions = {}): Session {
  const typed = options.dirs ?? [];
  const isFolder = (dir: string): boolean | undefined =>
    statSync(resolve(cwd, dir), { throwIfNoEntry: false })?.isDirectory();
  const file = typed.find((dir) => isFolder(dir) === false);
  if (file !== undefined)
    throw new UserError(
      `${file} is a file`,
      'name the folder that holds the log: records are checked against one another',
    );

  let workspace = openWorkspace(cwd);
  const outside = (dir: string): boolean => leavesRoot(pathFromRoot(workspace.root, cwd, dir));
  const [first] = typed;
  if (first !== undefined && outside(first)) workspace = openWorkspace(resolve(cwd, first));
  const stray = typed.find(outside);
  if (stray !== undefined) throw new UserError(`${stray} is outside ${workspace.root}`, 'check it in a run of its own');
  const dirs = typed.map((dir) => pathFromRoot(workspace.root, cwd, dir));
  return new Session(workspace, loadSettings(workspace.root), { ...options, dirs });
}

export async function readWorkTree(session: Session): Promise<Version> {
  const snapshot = workTreeSnapshot(session.workspace);
  const logs = await session.logsOf(snapshot);
  session.saveCache();
  session.noteOddFiles({ snapshot, logs });
  return { snapshot, logs };
}

/** The logs of the work tree, which must hold records. */
export async function readLogs(cwd: string, options: SessionOptions, onNote?: (note: string) => void): Promise<LogSet> {
  const session = openSession(cwd, options);
  const { logs } = await readWorkTree(session);
  requireRecords(session, logs);
  for (const note of session.notes) onNote?.(note);
  return logs;
}
