import { inTurn } from './apply/turn.js';
import { blameLines, formerNames, gitSetting } from './git/authorship.js';
import {
  findCommit,
  findDefaultBranch,
  isShallowClone,
  mergeBase,
  objectExists,
  parentsOfNextCommit,
  pathsAt,
  pathsTouchedSince,
  publishedAncestors,
} from './git/refs.js';
import type { GitPlace } from './git/run.js';
import { pathsEverCommitted, pathsInWorktrees, pathsOnBranches } from './git/taken-paths.js';
import { commitTree, stagedTree, unstagedPaths } from './git/trees.js';
import type { Checkout, History, Repo } from './repo.js';
import type { Tree } from './tree.js';
import { openWorkTree } from './work-tree.js';
import type { Repository, Workspace } from './workspace.js';
import { pathFromRoot } from './workspace.js';

/** The refs of a push share their bases, and a large tree's listing is too large to keep many of. */
const MOST_TREES_KEPT = 6;

function openHistory(at: GitPlace): History {
  const recent = new Map<string, Tree>();
  return {
    tree(commit) {
      const tree = recent.get(commit) ?? commitTree(at, commit);
      recent.delete(commit);
      recent.set(commit, tree);
      for (const oldest of [...recent.keys()].slice(0, -MOST_TREES_KEPT)) recent.delete(oldest);
      return tree;
    },
    findCommit: (revision) => findCommit(at, revision),
    hasObject: (revision) => objectExists(at, revision),
    mergeBase: (commit, others) => mergeBase(at, commit, others),
    isShallow: () => isShallowClone(at),
    defaultBranch: (configured) => findDefaultBranch(at, configured),
    publishedAncestors: (tip, exceptRemote) => publishedAncestors(at, tip, exceptRemote),
    pathsAt: (commit, paths) => pathsAt(at, commit, paths),
    pathsTouchedSince: (base, tips, folders) => pathsTouchedSince(at, base, tips, folders),
    pathsOnBranches: (folder) => pathsOnBranches(at, folder),
    pathsEverCommitted: (folder) => pathsEverCommitted(at, folder),
    formerNames: (path, tips) => formerNames(at, path, tips),
  };
}

function openCheckout(repository: Repository): Checkout {
  return {
    staged: () => stagedTree(repository),
    nextParents: () => parentsOfNextCommit(repository),
    unstagedPaths: (folders) => unstagedPaths(repository, folders),
    pathsInWorktrees: (folder) => pathsInWorktrees(repository, folder),
    blame: (path) => blameLines(repository, path),
    userName: () => gitSetting(repository, 'user.name'),
  };
}

export function openRepo(workspace: Workspace, cwd: string): Repo {
  const { root, repository } = workspace;
  return {
    root,
    workTree: () => openWorkTree(workspace),
    ...(repository && { history: openHistory(repository), checkout: openCheckout(repository) }),
    pathOf: (typed) => pathFromRoot(root, cwd, typed),
    inTurn: (waiter, work) => inTurn(workspace, waiter, work),
  };
}
