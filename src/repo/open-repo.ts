import { join } from 'node:path';
import { packageVersion } from '../package-root.js';
import { runWithEditLock } from './apply/turn.js';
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

function openWithoutExternals(workspace: Workspace, cacheFolder: string | undefined, cwd = workspace.root): Repo {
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
    withEditLock: ({ dryRun, waiter }, work) => (dryRun ? work(() => {}) : runWithEditLock(workspace, work, waiter)),
  };
}

export function openRepo(workspace: Workspace, cwd: string, usesCache = true): Repo {
  const { root, repository } = workspace;
  const cacheFolder = usesCache && repository ? join(repository.commonDir, CACHE_FOLDER) : undefined;
  // Read the config's text before the settings are loaded, so that a watch list is never stored with a newer config
  // than the one it was built from.
  const config = cacheFolder && !workspace.isConfined ? configText(root, cacheFolder) : undefined;
  const repo = openWithoutExternals(workspace, cacheFolder, cwd);
  return {
    ...repo,
    keepWatch: cacheFolder && config !== undefined ? (list) => writeWatch(cacheFolder, { ...list, config }) : undefined,
    openExternal: ({ url, ref, path = '' }) =>
      url === undefined
        ? openFolder(workspace, repo, path, cacheFolder, openWithoutExternals)
        : repository && openCopy(repository, { url, ref }, cacheFolder, openWithoutExternals),
    copyOf: repository && ((source) => currentCopy(folderFor(repository.commonDir, source))),
    fetchExternal: repository && ((source, options) => fetchCopy(repository, source, options)),
  };
}
