import { unique } from '../base/collections.js';
import { DIFF_NAMES } from './refs.js';
import { git, splitOutput, tryGit } from './run.js';

// The file names under one folder, wherever else this clone has them. A record's number is taken if any holds it.

const within = (folder: string): string[] => ['--', folder || '.'];

/** On any local or remote-tracking branch. Diffs keep the cost flat with many branches. */
export function pathsOnBranches(root: string, folder: string): string[] {
  const tips = unique(
    splitOutput(git(root, ['for-each-ref', '--format=%(objectname)', 'refs/heads', 'refs/remotes']), '\n'),
  );
  const [first, ...others] = tips;
  if (!first) return [];
  const listed = git(root, ['ls-tree', '-r', '-z', '--name-only', first, ...within(folder)]);
  const diff = [...DIFF_NAMES, '--diff-filter=A', ...within(folder)];
  const added = others.length ? git(root, diff, others.map((tip, index) => `${tip} ${tips[index]}\n`).join('')) : '';
  return unique([...splitOutput(listed, '\0'), ...splitOutput(added, '\0')]);
}

/** In any worktree, committed or not. One that has been deleted, or is on a drive that is not there, holds none. */
export function pathsInWorktrees(root: string, folder: string): string[] {
  const listing = splitOutput(git(root, ['worktree', 'list', '--porcelain']), '\n');
  const others = listing.flatMap((line) => /^worktree (.*)/.exec(line)?.[1] ?? []).filter((other) => other !== root);
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ...within(folder)];
  // A hook's variables name this worktree's index, wherever git is run.
  const elsewhere = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const outputs = [
    git(root, args),
    ...others.map((other) => tryGit(root, ['-C', other, ...args], '', elsewhere).stdout),
  ];
  return outputs.flatMap((output) => splitOutput(output, '\0'));
}

/** In any commit that a ref leads to, as far as a shallow or partial clone can tell. */
export function pathsEverCommitted(root: string, folder: string): string[] {
  const commits = tryGit(root, ['rev-list', '--all', '--full-history', ...within(folder)]).stdout;
  // A merge that renumbers a record adds a name that neither parent has.
  const args = [...DIFF_NAMES, '--root', '-c', '--diff-filter=A', ...within(folder)];
  return unique(splitOutput(tryGit(root, args, commits).stdout, '\0'));
}
