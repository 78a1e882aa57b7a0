import { needsWorkTree } from '../base/errors.js';
import type { History } from './repo.js';
import type { Presence, Tree, WorkTree } from './tree.js';

const EMPTY_TREE: Tree = {
  kind: 'commit',
  list: () => ({ files: new Map(), opaque: new Set() }),
  read: () => [],
  file: () => 'absent',
  pathsIn: () => [],
  search: () => ({ paths: [], isComplete: true }),
};

/** Wraps a tree as a `WorkTree` that throws on every edit. */
export function readOnly(tree: Tree, root: string): WorkTree {
  const refuse = (): never => {
    throw needsWorkTree('an edit', root);
  };
  const presenceOf = (path: string): Presence => (tree.list().files.has(path) ? 'sparse' : 'absent');
  return { ...tree, presenceOf, open: refuse, encode: refuse };
}

/** Returns the default branch of a bare repository as a read-only substitute for the work tree. */
export function bareTree(history: History, root: string): WorkTree {
  const branch = history.ownDefaultBranch();
  return readOnly(branch ? history.tree(branch.commit) : EMPTY_TREE, root);
}
