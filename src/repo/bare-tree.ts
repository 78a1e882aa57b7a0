import { needsWorkTree } from '../base/errors.js';
import type { History } from './repo.js';
import type { Presence, Tree, WorkTree } from './tree.js';

const NOTHING: Tree = {
  kind: 'commit',
  list: () => ({ files: new Map(), opaque: new Set() }),
  read: () => [],
  file: () => 'absent',
  pathsIn: () => [],
  search: () => ({ paths: [], isComplete: true }),
};

/** A tree in the place of a work tree, which refuses every edit. */
export function readOnly(tree: Tree, root: string): WorkTree {
  const refuse = (): never => {
    throw needsWorkTree('an edit', root);
  };
  const presenceOf = (path: string): Presence => (tree.list().files.has(path) ? 'sparse' : 'absent');
  return { ...tree, presenceOf, open: refuse, encode: refuse };
}

/** What takes the place of the work tree in a bare repository: its default branch. */
export function bareTree(history: History, root: string): WorkTree {
  const branch = history.ownDefaultBranch();
  return readOnly(branch ? history.tree(branch.commit) : NOTHING, root);
}
