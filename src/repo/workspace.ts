import { existsSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { causeOf, needsGit, UserError } from '../base/errors.js';
import type { RawChange } from './git/raw-diff.js';
import { type GitPlace, gitFailure, requireGitVersion, splitOutput, tryGit } from './git/run.js';
import { MAY_BE_OLD } from './git/version.js';
import { foldersAround, wayBetween } from './on-disk.js';

export interface Repository extends GitPlace {
  gitDir: string;
  /** Shared by all worktrees of a clone. */
  commonDir: string;
  /** It has no work tree, and its root is the git folder. So it is for any repository while it receives a push. */
  isBare: boolean;
  /** The commit that HEAD was at when it was opened, which spares a short run the asking. */
  head?: string;
  /** How the index differed from it, where the early exit has asked already. */
  staged?: readonly RawChange[];
}

/** Where a command runs: a repository, or any folder. */
export interface Workspace extends GitPlace {
  repository: Repository | undefined;
  /** No link is followed out of the root, not even the config's. */
  isConfined?: boolean;
}

const isCheckout = (folder: string): boolean => existsSync(join(folder, '.git'));
const isGitFolder = (folder: string): boolean =>
  ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));

/** Where git is to start looking. A git folder that a clone brought along is only files: its config could name programs. */
function findHome(start: string, env: NodeJS.ProcessEnv): string | undefined {
  if (env.GIT_DIR === start) return start;
  const home = foldersAround(start).find(
    (folder) => isCheckout(folder) || (isGitFolder(folder) && basename(folder) !== '.git'),
  );
  const checkout = home && foldersAround(home).find(isCheckout);
  if (!checkout || checkout === home) return home;
  const isTracked = tryGit({ root: checkout, env }, ['ls-files', '--', join(home, 'HEAD')]).stdout.length > 0;
  return isTracked ? checkout : home;
}

/** Git is run in the root, where a path that was given from `start` leads elsewhere. */
function anchored(start: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE } = env;
  if (!GIT_DIR || !existsSync(resolve(start, GIT_DIR))) return env;
  return { ...env, GIT_DIR: resolve(start, GIT_DIR), GIT_WORK_TREE: GIT_WORK_TREE && resolve(start, GIT_WORK_TREE) };
}

/** Refuses a git that is too old, unless it takes `anyGit`. */
export function openWorkspace(cwd: string, given: NodeJS.ProcessEnv, anyGit = false): Workspace {
  let start: string;
  try {
    start = realpathSync.native(cwd);
  } catch (error) {
    throw new UserError(`cannot open ${cwd}: ${causeOf(error)}`);
  }
  const env = anchored(start, given);
  const home = findHome(start, env);
  if (!home && !env.GIT_DIR) return { root: start, env, repository: undefined };
  // With GIT_DIR set, as in a linked worktree's hook, git takes whatever folder it runs in for the root.
  const from = home ?? start;
  // Without a work tree git answers the first three, and fails. Before the first commit it leaves out the last.
  const places = ['--is-bare-repository', '--absolute-git-dir', '--git-common-dir', MAY_BE_OLD, '--show-toplevel'];
  const args = ['rev-parse', ...places, '--revs-only', 'HEAD'];
  const result = tryGit({ root: from, env }, args);
  const lines = splitOutput(result.stdout, '\n');
  if (!anyGit && lines.includes(MAY_BE_OLD)) requireGitVersion({ root: from, env });
  const [bare, ...paths] = lines.filter((line) => line !== MAY_BE_OLD);
  const [gitDir = '', commonDir = '', top = from] = paths.map((path) => resolve(from, path));
  if (bare === 'true' || (gitDir && env.GIT_DIR === start && !env.GIT_WORK_TREE))
    return { root: gitDir, env, repository: { root: gitDir, env, gitDir, commonDir, isBare: true } };
  if (result.status !== 0) throw gitFailure(args, result);
  // Git may spell it otherwise than the system does, as in the case of a letter or the form of an accent.
  const root = top === from ? top : realpathSync.native(top);
  return { root, env, repository: { root, env, gitDir, commonDir, isBare: false, head: paths[3] } };
}

export function requireRepository({ repository, root }: Workspace, purpose: string): Repository {
  if (!repository) throw needsGit(purpose, root);
  return repository;
}

/** The file or folder itself if it is there, or else the nearest folder above it that is. */
export function nearestExisting(path: string): string {
  return foldersAround(path).find(existsSync) ?? path;
}

/** A path as typed in `cwd`, made relative to the root. The native call also corrects its letter case on Windows and macOS. */
export function pathFromRoot(root: string, cwd: string, typed: string): string {
  const absolute = resolve(cwd, typed);
  const known = nearestExisting(absolute);
  return wayBetween(root, resolve(realpathSync.native(known), relative(known, absolute)));
}
