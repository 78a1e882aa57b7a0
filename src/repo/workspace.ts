import { existsSync, realpathSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { causeOf, needsGit, UserError } from '../base/errors.js';
import type { RawChange } from './git/raw-diff.js';
import { type GitPlace, gitFailure, requireGitVersion, splitOutput, tryGit } from './git/run.js';
import { VERSION_PROBE_OPTION } from './git/version.js';
import { folderAndParents, relativeDiskPath } from './on-disk.js';

export interface Repository extends GitPlace {
  gitDir: string;
  /** The git folder that all worktrees of the clone share. */
  commonDir: string;
  /**
   * True if there is no work tree: in a bare repository, or in any repository while it receives a push. `root` is then
   * the git folder.
   */
  isBare: boolean;
  /** The HEAD commit when the repository was opened. It saves a short run one call to git. */
  head?: string;
  /** The staged changes, if the early-exit check has already read them. */
  staged?: readonly RawChange[];
}

/** The place where a command runs: a repository, or any other folder. */
export interface Workspace extends GitPlace {
  repository: Repository | undefined;
  /** True if symbolic links that lead out of the root must not be followed, even for the config file. */
  isConfined?: boolean;
}

const isCheckout = (folder: string): boolean => existsSync(join(folder, '.git'));
const isGitFolder = (folder: string): boolean =>
  ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));

/**
 * Returns the folder in which git should look for the repository. A git folder that is tracked inside a checkout is
 * treated as ordinary files, because its config could make git run programs.
 */
function findRepositoryFolder(start: string, env: NodeJS.ProcessEnv): string | undefined {
  if (env.GIT_DIR === start) return start;
  const home = folderAndParents(start).find(
    (folder) => isCheckout(folder) || (isGitFolder(folder) && basename(folder) !== '.git'),
  );
  const checkout = home && folderAndParents(home).find(isCheckout);
  if (!checkout || checkout === home) return home;
  const isTracked = tryGit({ root: checkout, env }, ['ls-files', '--', join(home, 'HEAD')]).stdout.length > 0;
  return isTracked ? checkout : home;
}

/** Makes GIT_DIR and GIT_WORK_TREE absolute. They may be relative to `start`, but git will be run in the root. */
function withAbsoluteGitPaths(start: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { GIT_DIR, GIT_WORK_TREE } = env;
  if (!GIT_DIR || !existsSync(resolve(start, GIT_DIR))) return env;
  return { ...env, GIT_DIR: resolve(start, GIT_DIR), GIT_WORK_TREE: GIT_WORK_TREE && resolve(start, GIT_WORK_TREE) };
}

/** Finds the repository that contains `cwd`, if any. Throws if git is too old, unless `anyGit` is true. */
export function openWorkspace(cwd: string, given: NodeJS.ProcessEnv, anyGit = false): Workspace {
  let start: string;
  try {
    start = realpathSync.native(cwd);
  } catch (error) {
    throw new UserError(`cannot open ${cwd}: ${causeOf(error)}`);
  }
  const env = withAbsoluteGitPaths(start, given);
  const home = findRepositoryFolder(start, env);
  if (!home && !env.GIT_DIR) return { root: start, env, repository: undefined };
  // Run git in the top folder: with GIT_DIR set, as in a linked worktree's hook, git takes its working folder as the
  // root.
  const from = home ?? start;
  // Without a work tree, git prints the first three answers and then fails. Before the first commit, it omits HEAD.
  const places = [
    '--is-bare-repository',
    '--absolute-git-dir',
    '--git-common-dir',
    VERSION_PROBE_OPTION,
    '--show-toplevel',
  ];
  const args = ['rev-parse', ...places, '--revs-only', 'HEAD'];
  const result = tryGit({ root: from, env }, args);
  const lines = splitOutput(result.stdout, '\n');
  if (!anyGit && lines.includes(VERSION_PROBE_OPTION)) requireGitVersion({ root: from, env });
  const [bare, ...paths] = lines.filter((line) => line !== VERSION_PROBE_OPTION);
  const [gitDir = '', commonDir = '', top = from] = paths.map((path) => resolve(from, path));
  if (bare === 'true' || (gitDir && env.GIT_DIR === start && !env.GIT_WORK_TREE))
    return { root: gitDir, env, repository: { root: gitDir, env, gitDir, commonDir, isBare: true } };
  if (result.status !== 0) throw gitFailure(args, result);
  // Git may spell the path differently from the system, for example in letter case or Unicode form.
  const root = top === from ? top : realpathSync.native(top);
  return { root, env, repository: { root, env, gitDir, commonDir, isBare: false, head: paths[3] } };
}

export function requireRepository({ repository, root }: Workspace, purpose: string): Repository {
  if (!repository) throw needsGit(purpose, root);
  return repository;
}

/** Returns the path itself if it exists, or else its nearest existing parent folder. */
export function nearestExisting(path: string): string {
  return folderAndParents(path).find(existsSync) ?? path;
}

/**
 * Converts a path typed in `cwd` to a path from the root. `realpathSync.native` also corrects its letter case on
 * Windows and macOS.
 */
export function pathFromRoot(root: string, cwd: string, typed: string): string {
  const absolute = resolve(cwd, typed);
  const known = nearestExisting(absolute);
  return relativeDiskPath(root, resolve(realpathSync.native(known), relative(known, absolute)));
}
