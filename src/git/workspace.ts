import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { causeOf, UserError } from '../base/errors.js';
import { gitFailure, splitOutput, tryGit } from './run.js';

export interface Repository {
  root: string;
  gitDir: string;
  /** Shared by all worktrees of a clone. */
  commonDir: string;
}

/** Where a command runs: a repository, or any folder. */
export interface Workspace {
  root: string;
  repository: Repository | undefined;
}

function nearestCheckout(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : nearestCheckout(dirname(folder));
}

export function openWorkspace(cwd: string): Workspace {
  let start: string;
  try {
    start = realpathSync.native(cwd);
  } catch (error) {
    throw new UserError(`cannot open ${cwd}: ${causeOf(error)}`);
  }
  const checkout = nearestCheckout(start);
  if (!checkout && !process.env.GIT_DIR) return { root: start, repository: undefined };
  // With GIT_DIR set, as in a linked worktree's hook, git takes whatever folder it runs in for the root.
  const from = checkout ?? start;
  const args = ['rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir'];
  const result = tryGit(from, args);
  if (result.status !== 0) throw gitFailure(args, result);
  const [root = from, gitDir = '', commonDir = ''] = splitOutput(result.stdout, '\n').map((path) =>
    resolve(from, path),
  );
  return { root, repository: { root, gitDir, commonDir } };
}

export function requireRepository({ repository, root }: Workspace, purpose: string): Repository {
  if (!repository)
    throw new UserError(`${purpose} needs a git repository, and ${root} is not in one`, 'run `git init` first');
  return repository;
}

/** A path as typed in `cwd`, made relative to the root. The native call also corrects its letter case on Windows and macOS. */
export function pathFromRoot(root: string, cwd: string, typed: string): string {
  const absolute = resolve(cwd, typed);
  return relative(root, existsSync(absolute) ? realpathSync.native(absolute) : absolute)
    .split(sep)
    .join('/');
}
