import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { once, unique } from '../../base/collections.js';
import type { Checkout } from '../repo.js';
import type { Repository } from '../workspace.js';
import { committedSinceInstall, uncommittedAtInstall } from './before-hooks.js';
import { encryptedAmong, markedAsGenerated } from './conversion.js';
import { findCommit, OBJECT_ID } from './refs.js';
import { askGit, folderPathspecs, type GitPlace, git, gitLines, splitOutput, tryGit, withoutUserFile } from './run.js';
import { type SharedTreeCaches, stagedTree } from './trees.js';

const MERGED_COMMIT_VARIABLE = /^GITHEAD_(.*)/i;

const SQUASHED_COMMIT = /^Squashed commit of the following:\s+commit (\w+)/;

function parentsOfNextCommit(at: Repository, head: string | undefined): string[] {
  const read = (name: string): string =>
    existsSync(join(at.gitDir, name)) ? readFileSync(join(at.gitDir, name), 'utf8') : '';
  const merging = [
    ...read('MERGE_HEAD').split('\n'),
    // A merge without conflicts has no MERGE_HEAD yet. Git names the merged commits in GITHEAD_<id> variables instead.
    ...Object.keys(at.env).flatMap((name) => MERGED_COMMIT_VARIABLE.exec(name)?.[1]?.toLowerCase() ?? []),
    // A squash merge names the merged commit only in the commit message that git prepares.
    SQUASHED_COMMIT.exec(read('SQUASH_MSG'))?.[1] ?? '',
  ];
  const others = merging.filter((id) => OBJECT_ID.test(id)).flatMap((id) => findCommit(at, id) ?? []);
  return unique([...(head ? [head] : []), ...others]);
}

const WORKTREE_LINE = /^worktree (.*)/;

/** Lists the files under `folder` in all worktrees. A worktree that is deleted or on an unmounted drive is skipped. */
function pathsInWorktrees(at: GitPlace, folder: string): string[] {
  const worktrees = gitLines(at, ['worktree', 'list', '--porcelain']);
  const others = worktrees
    .flatMap((line) => WORKTREE_LINE.exec(line)?.[1] ?? [])
    .filter((path) => resolve(path) !== at.root);
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...folderPathspecs(folder)];
  // In a hook, these variables point to this worktree and its index, even when git runs in another folder.
  const env = { ...at.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const outputs = [git(at, args), ...others.map((other) => tryGit({ ...at, env }, ['-C', other, ...args]).stdout)];
  return outputs.flatMap((output) => splitOutput(output, '\0'));
}

/** The error of `git blame` for a file that was never committed, or in a repository without commits. */
const NOT_COMMITTED_ERROR = /no such (?:path|ref)/;

function blameLines(at: GitPlace, path: string): (string | undefined)[] | undefined {
  const { stdout, stderr, status } = tryGit(at, ['blame', '--porcelain', '-w', '--no-ignore-revs-file', '--', path]);
  if (status !== 0 && !NOT_COMMITTED_ERROR.test(stderr)) return undefined;
  const commits: (string | undefined)[] = [];
  for (const [, commit = '', line] of String(stdout).matchAll(/^([0-9a-f]{40,64}) \d+ (\d+)/gm))
    commits[Number(line) - 1] = /^0+$/.test(commit) ? undefined : commit;
  return commits;
}

export function openCheckout(at: Repository, versions: SharedTreeCaches): Checkout {
  const head = once(() => at.head ?? askGit(at, ['rev-parse', '--quiet', '--verify', 'HEAD']));
  return {
    staged: () => stagedTree(at, versions, head),
    nextParents: () => parentsOfNextCommit(at, head()),
    branch: () => askGit(at, ['symbolic-ref', '--quiet', 'HEAD'])?.replace('refs/heads/', ''),
    uncommittedAtInstall: () => uncommittedAtInstall(at),
    committedSinceInstall: (tips) => committedSinceInstall(at, tips),
    unstagedPaths: (folders) =>
      unique(
        gitLines(at, [
          'ls-files',
          '-z',
          '--modified',
          '--others',
          '--exclude-standard',
          ...folderPathspecs(...folders),
        ]),
      ),
    ignored(paths) {
      // `check-ignore` takes literal paths anyway, and fails if GIT_LITERAL_PATHSPECS is set, so switch that off.
      const result = tryGit(
        at,
        [...withoutUserFile('excludesFile'), '--no-literal-pathspecs', 'check-ignore', '-z', '--stdin', '--no-index'],
        paths.map((path) => `./${path}\0`).join(''),
      );
      return new Set(splitOutput(result.stdout, '\0').map((path) => path.slice(2)));
    },
    encrypted: (paths) => encryptedAmong(at, paths),
    markedAsGenerated: (paths) => markedAsGenerated(at, paths),
    pathsInWorktrees: (folder) => pathsInWorktrees(at, folder),
    blame: (path) => blameLines(at, path),
    userName: () => askGit(at, ['config', '--get', 'user.name']) ?? '',
  };
}
