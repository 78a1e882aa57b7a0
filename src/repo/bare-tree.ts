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

/** What takes the place of the work tree in a bare repository: its default branch, which can only be read. */
export function bareTree(history: History, root: string): WorkTree {
  const branch = history.ownDefaultBranch();
  const refuse = (): never => {
    throw needsWorkTree('an edit', root);
  };
  const tree = branch ? history.tree(branch.commit) : NOTHING;
  const presenceOf = (path: string): Presence => (tree.list().files.has(path) ? 'sparse' : 'absent');
  return { ...tree, presenceOf, open: refuse, encode: refuse };
}
