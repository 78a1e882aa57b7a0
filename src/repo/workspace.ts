import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { causeOf, needsGit, UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import { type GitPlace, gitFailure, splitOutput, tryGit } from './git/run.js';

export interface Repository extends GitPlace {
  gitDir: string;
  /** Shared by all worktrees of a clone. */
  commonDir: string;
}

/** Where a command runs: a repository, or any folder. */
export interface Workspace extends GitPlace {
  repository: Repository | undefined;
}

function nearestCheckout(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : nearestCheckout(dirname(folder));
}

export function openWorkspace(cwd: string, env: NodeJS.ProcessEnv): Workspace {
  let start: string;
  try {
    start = realpathSync.native(cwd);
  } catch (error) {
    throw new UserError(`cannot open ${cwd}: ${causeOf(error)}`);
  }
  const checkout = nearestCheckout(start);
  if (!checkout && !env.GIT_DIR) return { root: start, env, repository: undefined };
  // With GIT_DIR set, as in a linked worktree's hook, git takes whatever folder it runs in for the root.
  const from = checkout ?? start;
  const args = ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir'];
  const result = tryGit({ root: from, env }, args);
  if (result.status !== 0) throw gitFailure(args, result);
  const [root = from, gitDir = '', commonDir = ''] = splitOutput(result.stdout, '\n').map((path) =>
    resolve(from, path),
  );
  return { root, env, repository: { root, env, gitDir, commonDir } };
}

export function requireRepository({ repository, root }: Workspace, purpose: string): Repository {
  if (!repository) throw needsGit(purpose, root);
  return repository;
}

/** The file or folder itself if it is there, or else the nearest folder above it that is. */
export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** A path as typed in `cwd`, made relative to the root. The native call also corrects its letter case on Windows and macOS. */
export function pathFromRoot(root: string, cwd: string, typed: string): string {
  const absolute = resolve(cwd, typed);
  const known = nearestExisting(absolute);
  return relative(root, resolve(realpathSync.native(known), relative(known, absolute)))
    .split(sep)
    .join('/');
}

/** `typed` are folders as typed in `cwd`. Those that lie in another repository, or in none, are opened there. */
export function openFolders(
  cwd: string,
  env: NodeJS.ProcessEnv,
  typed: readonly string[],
): { workspace: Workspace; dirs: string[] } {
  const file = typed.find((dir) => statSync(resolve(cwd, dir), { throwIfNoEntry: false })?.isDirectory() === false);
  if (file !== undefined)
    throw new UserError(
      `${file} is a file`,
      'name the folder that holds the log: records are checked against one another',
    );

  let workspace = openWorkspace(cwd, env);
  const outside = (dir: string): boolean => leavesRoot(pathFromRoot(workspace.root, cwd, dir));
  const [first] = typed;
  if (first !== undefined && outside(first)) workspace = openWorkspace(resolve(cwd, first), env);
  const stray = typed.find(outside);
  if (stray !== undefined) throw new UserError(`${stray} is outside ${workspace.root}`, 'check it in a run of its own');
  return { workspace, dirs: typed.map((dir) => pathFromRoot(workspace.root, cwd, dir)) };
}
