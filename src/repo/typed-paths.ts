import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { once } from '../base/collections.js';
import { orElse, UserError } from '../base/errors.js';
import { foldersOf, leavesRoot } from '../base/paths.js';
import { isAsciiPath, respelled, spellingIn } from '../base/spellings.js';
import { splitOutput, tryGit } from './git/run.js';
import { isOnDisk } from './on-disk.js';
import { openWorkspace, pathFromRoot, type Workspace } from './workspace.js';

// Resolves paths that a user gave to a command, the library or an MCP tool. Their accents may be in a different Unicode
// normal form (NFC or NFD) than on disk or in git.

/** Returns the absolute path. A name that exists on disk only in another Unicode form is changed to that form. */
export function placeOnDisk(cwd: string, typed = '.'): string {
  const path = resolve(cwd, typed);
  if (isAsciiPath(path) || isOnDisk(path) || dirname(path) === path) return path;
  const [folder, name] = [placeOnDisk(dirname(path)), basename(path)];
  const names = orElse([], () => readdirSync(folder));
  return join(folder, spellingIn(names, name) ?? name);
}

/**
 * Returns the non-ASCII paths that git tracks or would add, and their folders. On macOS, git may use a different
 * Unicode form than the disk.
 */
function namesInGit({ repository }: Workspace): Set<string> {
  if (!repository) return new Set();
  const paths = [
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    ['ls-tree', '-z', '-r', '--name-only', 'HEAD'],
  ].flatMap((args) => splitOutput(tryGit(repository, args).stdout, '\0').filter((path) => !isAsciiPath(path)));
  return new Set([...paths, ...foldersOf(paths)]);
}

/**
 * Returns a function that converts a path typed in `cwd` to a path from the root, in the Unicode form that git lists.
 */
export function pathReader(workspace: Workspace, cwd: string): (typed: string) => string {
  const { root } = workspace;
  const known = once(() => namesInGit(workspace));
  return (typed) => {
    const literal = pathFromRoot(root, cwd, typed);
    if (isAsciiPath(literal) || known().has(literal)) return literal;
    return respelled(known(), pathFromRoot(root, cwd, placeOnDisk(cwd, typed)));
  };
}

/**
 * For a folder that no longer exists, returns the Unicode form that it had in git, since an earlier commit may be
 * meant.
 */
function asInHistory({ root, repository }: Workspace, folder: string): string {
  if (!repository || isAsciiPath(folder) || existsSync(join(root, folder))) return folder;
  const wasCommitted = (form: string): boolean =>
    tryGit(repository, ['rev-list', '-1', '--all', '--', form]).stdout.length > 0;
  return [folder, folder.normalize('NFC'), folder.normalize('NFD')].find(wasCommitted) ?? folder;
}

/**
 * Opens the workspace for folders typed in `cwd`, and returns their paths from its root. If they are in another
 * repository, or in none, the workspace is opened there.
 */
export function openFolders(
  cwd: string,
  env: NodeJS.ProcessEnv,
  typed: readonly string[],
  anyGit = false,
): { workspace: Workspace; dirs: string[] } {
  const file = typed.find((dir) => orElse(false, () => !statSync(placeOnDisk(cwd, dir)).isDirectory()));
  if (file !== undefined)
    throw new UserError(
      `${file} is a file`,
      'name the folder that holds the log: records are checked against one another',
    );

  let workspace = openWorkspace(placeOnDisk(cwd), env, anyGit);
  const outside = (dir: string): boolean => leavesRoot(pathFromRoot(workspace.root, cwd, placeOnDisk(cwd, dir)));
  const [first] = typed;
  if (first !== undefined && outside(first)) workspace = openWorkspace(placeOnDisk(cwd, first), env, anyGit);
  const stray = typed.find(outside);
  if (stray !== undefined)
    throw new UserError(`${stray} is outside ${workspace.root}`, 'check it with a separate command');
  const dirs = typed.map(pathReader(workspace, cwd));
  return { workspace, dirs: dirs.map((dir) => asInHistory(workspace, dir)) };
}
