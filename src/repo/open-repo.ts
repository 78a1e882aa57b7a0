import { inTurn } from './apply/turn.js';
import { openCheckout } from './git/checkout.js';
import { openHistory } from './git/history.js';
import type { Repo } from './repo.js';
import { openWorkTree } from './work-tree.js';
import { pathFromRoot, type Workspace } from './workspace.js';

export function openRepo(workspace: Workspace, cwd: string): Repo {
  const { root, repository } = workspace;
  return {
    root,
    workTree: () => openWorkTree(workspace),
    ...(repository && { history: openHistory(repository), checkout: openCheckout(repository) }),
    pathOf: (typed) => pathFromRoot(root, cwd, typed),
    inTurn: (work, waiter) => inTurn(workspace, work, waiter),
  };
}
