import { join } from 'node:path';
import { inTurn } from './apply/turn.js';
import { bareTree } from './bare-tree.js';
import { Caches } from './caches.js';
import { commitsBeforeHooks } from './git/before-hooks.js';
import { openCheckout } from './git/checkout.js';
import { openFilters } from './git/conversion.js';
import { exposureOf } from './git/exposure.js';
import { openHistory } from './git/history.js';
import { openListings } from './git/listings.js';
import type { Repo } from './repo.js';
import { pathReader } from './typed-paths.js';
import { CACHE_FOLDER, configText, writeWatch } from './watch.js';
import { openWorkTree } from './work-tree.js';
import type { Workspace } from './workspace.js';

export function openRepo(workspace: Workspace, cwd: string, usesCache = true): Repo {
  const { root, repository } = workspace;
  const cacheFolder = usesCache && repository ? join(repository.commonDir, CACHE_FOLDER) : undefined;
  // Read before the settings are, so that a list is never stored under a newer config than it was made with.
  const config = cacheFolder && !workspace.isConfined ? configText(root) : undefined;
  const versions = { listings: openListings(workspace, cacheFolder), filters: openFilters(workspace) };
  const history = repository && openHistory(repository, versions);
  const checkout = repository && !repository.isBare ? openCheckout(repository, versions) : undefined;
  return {
    root,
    workTree: () => (history && !checkout ? bareTree(history, root) : openWorkTree(workspace)),
    history,
    checkout,
    commitsBeforeHooks: repository && ((...args) => commitsBeforeHooks(repository, ...args)),
    caches: new Caches(cacheFolder),
    keepWatch: cacheFolder && config !== undefined ? (list) => writeWatch(cacheFolder, { ...list, config }) : undefined,
    exposureOf: (tree) => exposureOf(workspace, tree),
    pathOf: pathReader(workspace, cwd),
    inTurn: ({ dryRun, waiter }, work) => (dryRun ? work(() => {}) : inTurn(workspace, work, waiter)),
  };
}
