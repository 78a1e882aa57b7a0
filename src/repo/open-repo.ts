import { join } from 'node:path';
import { packageVersion } from '../package-root.js';
import { inTurn } from './apply/turn.js';
import { bareTree } from './bare-tree.js';
import { Caches } from './caches.js';
import { drawDiagram } from './diagrams/draw.js';
import { currentCopy, folderFor } from './external/copies.js';
import { fetchCopy } from './external/fetch.js';
import { openCopy, openFolder } from './external/open.js';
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

function openAlone(workspace: Workspace, cacheFolder: string | undefined, cwd = workspace.root): Repo {
  const { root, repository } = workspace;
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
    version: packageVersion,
    exposureOf: (tree) => exposureOf(workspace, tree),
    drawDiagram,
    pathOf: pathReader(workspace, cwd),
    inTurn: ({ dryRun, waiter }, work) => (dryRun ? work(() => {}) : inTurn(workspace, work, waiter)),
  };
}

export function openRepo(workspace: Workspace, cwd: string, usesCache = true): Repo {
  const { root, repository } = workspace;
  const cacheFolder = usesCache && repository ? join(repository.commonDir, CACHE_FOLDER) : undefined;
  // Read before the settings are, so that a list is never stored under a newer config than it was made with.
  const config = cacheFolder && !workspace.isConfined ? configText(root, cacheFolder) : undefined;
  const repo = openAlone(workspace, cacheFolder, cwd);
  return {
    ...repo,
    keepWatch: cacheFolder && config !== undefined ? (list) => writeWatch(cacheFolder, { ...list, config }) : undefined,
    openExternal: ({ url, ref, path = '' }) =>
      url === undefined
        ? openFolder(workspace, repo, path, cacheFolder, openAlone)
        : repository && openCopy(repository, { url, ref }, cacheFolder, openAlone),
    copyOf: repository && ((source) => currentCopy(folderFor(repository.commonDir, source))),
    fetchExternal: repository && ((source, options) => fetchCopy(repository, source, options)),
  };
}
