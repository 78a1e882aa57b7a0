import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../../base/collections.js';
import { orElse } from '../../base/errors.js';
import { foldersAbove, isWithin, joinPath } from '../../base/paths.js';
import { isToolConfig } from '../../log/file-kinds.js';
import { readOnly } from '../bare-tree.js';
import { Caches } from '../caches.js';
import { CONFIG_FILES } from '../config/places.js';
import { FactCache } from '../fact-cache.js';
import { openHistory } from '../git/history.js';
import { openListings } from '../git/listings.js';
import { relativeDiskPath } from '../on-disk.js';
import type { ExternalRepo, Repo } from '../repo.js';
import type { FileContent, Tree, WorkTree } from '../tree.js';
import { openWorkspace, type Repository, type Workspace } from '../workspace.js';
import { currentCopy, folderFor, keyOf, type RemoteLogSource, withoutRepositoryVariables } from './copies.js';

// Opens an external repository, or a folder of this one, as a read-only `Repo`.

type Opener = (workspace: Workspace, cacheFolder: string | undefined) => Repo;

const SETTINGS_FILES: readonly string[] = [...CONFIG_FILES, 'package.json', '.gitmodules'];

/**
 * Caches the tree's config files, which are read whenever a log is opened. A copy that was read before can then be
 * opened without starting git.
 */
function withCachedSettings(tree: WorkTree, cache: FactCache<string>): WorkTree {
  const cached = (path: string, load: () => FileContent['content']): FileContent['content'] => {
    const key = `${tree.commit} ${path}`;
    const known = cache.get(key);
    const content = known === undefined ? load() : Buffer.from(known, 'base64');
    if (known === undefined && Buffer.isBuffer(content)) cache.set(key, content.toString('base64'));
    cache.save(() => new Set());
    return content;
  };
  const file: Tree['file'] = (path) =>
    SETTINGS_FILES.includes(path) || isToolConfig(path) ? cached(path, () => tree.file(path)) : tree.file(path);
  const read: Tree['read'] = (paths, mostBytes) =>
    paths.every(isToolConfig) ? paths.map((path) => ({ path, content: file(path) })) : tree.read(paths, mostBytes);
  return { ...tree, file, read };
}

export function openCopy(
  { commonDir, env: given }: Repository,
  source: RemoteLogSource,
  cacheFolder: string | undefined,
  open: Opener,
): ExternalRepo | undefined {
  const folder = folderFor(commonDir, source);
  const copy = currentCopy(folder);
  if (!copy) return undefined;
  const root = join(folder, copy.commit);
  const env = { ...withoutRepositoryVariables(given), GIT_DIR: root };
  const repository = { root, env, gitDir: root, commonDir: root, isBare: true };
  const own = cacheFolder && join(cacheFolder, 'external', keyOf(source.url, source.ref));
  // A fetched copy has no checked-out files, so there is no filtered version of a file to read from disk.
  const filters = { expect: () => {}, among: () => new Set<string>() };
  const history = openHistory(repository, { listings: openListings(repository, own, 0), filters });
  const repo = open({ root, env, repository }, own);
  const tree = once(() =>
    withCachedSettings(
      readOnly(history.tree(copy.commit), root),
      new FactCache(own, { name: 'settings', mostSpare: 20 }),
    ),
  );
  return { repo: { ...repo, history, workTree: tree }, copy };
}

/** Returns the part of a tree under `folder`, with that folder as its root. */
function subTree(tree: WorkTree, folder: string): WorkTree {
  const prefix = `${folder}/`;
  const inside = (paths: Iterable<string>): string[] =>
    [...paths].flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : []));
  const list = once(() => {
    const { files, opaque } = tree.list();
    const own = inside(files.keys()).map((path) => [path, files.get(prefix + path) ?? ''] as const);
    return { files: new Map(own), opaque: new Set(inside(opaque)) };
  });
  const part: Tree = {
    kind: tree.kind,
    list,
    *read(paths, mostBytes) {
      for (const { path, content, id } of tree.read(
        paths.map((one) => prefix + one),
        mostBytes,
      ))
        yield { path: path.slice(prefix.length), content, id };
    },
    file: (path) => (list().files.has(path) ? tree.file(prefix + path) : 'absent'),
    pathsIn: (within) => inside(tree.pathsIn(joinPath(folder, within).replace(/\/$/, ''))),
    search(words) {
      const { paths, isComplete } = tree.search(words);
      return { paths: inside(paths), isComplete };
    },
  };
  return readOnly(part, folder);
}

/**
 * Opens a folder or submodule as an external log. Undefined if the submodule is not checked out, the folder does not
 * exist, or it is a link that leads out of the repository.
 */
export function openFolder(
  { root, env }: Workspace,
  whole: Repo,
  folder: string,
  cacheFolder: string | undefined,
  open: Opener,
): ExternalRepo | undefined {
  const own = cacheFolder && join(cacheFolder, 'external', keyOf(folder));
  const isThere = orElse(false, () => relativeDiskPath(root, realpathSync.native(join(root, folder))) === folder);
  const submodule = [folder, ...foldersAbove(folder)].find((one) => isThere && existsSync(join(root, one, '.git')));
  const repo = submodule
    ? open({ ...openWorkspace(join(root, submodule), withoutRepositoryVariables(env), true), isConfined: true }, own)
    : whole;
  if (submodule === folder) return { repo };
  const tree = subTree(repo.workTree(), submodule ? folder.slice(submodule.length + 1) : folder);
  if (tree.list().files.keys().next().done) return undefined;
  const exposureOf: Repo['exposureOf'] = () =>
    exposureUnder(repo, submodule ? folder.slice(submodule.length + 1) : folder);
  return {
    repo: {
      ...repo,
      history: undefined,
      checkout: undefined,
      caches: new Caches(own),
      workTree: () => tree,
      exposureOf,
    },
  };
}

function exposureUnder(repo: Repo, folder: string): ReturnType<Repo['exposureOf']> {
  const { untracked, filtered, scrambled, vaults } = repo.exposureOf(repo.workTree());
  const inside = (path: string): string[] => (isWithin(path, folder) ? [path.slice(folder.length + 1)] : []);
  return {
    untracked: new Set([...untracked].flatMap(inside)),
    filtered: new Map([...filtered].flatMap(([path, name]) => inside(path).map((own) => [own, name] as const))),
    scrambled: scrambled.flatMap(inside),
    vaults: vaults.flatMap((vault) => (isWithin(folder, vault) ? '' : inside(vault))),
  };
}
