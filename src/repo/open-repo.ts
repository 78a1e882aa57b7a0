import { inTurn } from './apply/turn.js';
import { bareTree } from './bare-tree.js';
import { commitsBeforeHooks } from './git/before-hooks.js';
import { openCheckout } from './git/checkout.js';
import { openHistory } from './git/history.js';
import { openListings } from './git/listings.js';
import type { Repo } from './repo.js';
import { openWorkTree } from './work-tree.js';
import { pathFromRoot, type Workspace } from './workspace.js';

export function openRepo(workspace: Workspace, cwd: string, cacheFolder?: string): Repo {
  const { root, repository } = workspace;
  const listings = openListings(workspace, cacheFolder);
  const history = repository && openHistory(repository, listings);
  const checkout = repository && !repository.isBare ? openCheckout(repository, listings) : undefined;
  return {
    root,
    workTree: () => (history && !checkout ? bareTree(history, root) : openWorkTree(workspace)),
    history,
    checkout,
    commitsBeforeHooks: repository && ((...args) => commitsBeforeHooks(repository, ...args)),
    pathOf: (typed) => pathFromRoot(root, cwd, typed),
    inTurn: (work, waiter) => inTurn(workspace, work, waiter),
  };
}
