import { once, unique } from '../../base/collections.js';
import { cleanPath, folderOf, hasLostBytes, joinPath } from '../../base/paths.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import type { FileTree } from '../../log/model.js';
import { readFromDisk } from '../on-disk.js';
import type { Content, FileContent, Tree } from '../tree.js';
import type { Repository } from '../workspace.js';
import { EMPTY_BLOB, isGitCryptOrLfsBlob, readBlobs } from './blobs.js';
import { type Filters, idsOnDisk, openFilters } from './conversion.js';
import { isRegular } from './listing.js';
import type { Listings } from './listings.js';
import { stagedChanges } from './raw-diff.js';
import { type GitPlace, gitLines } from './run.js';
import { searchGit } from './search.js';

/** Collects the files of a tree while they are being listed. */
export class FileTreeBuilder implements FileTree {
  readonly files = new Map<string, string>();
  readonly opaque = new Set<string>();

  add(path: string, mode: string, id: string): void {
    this.files.set(path, id);
    if (!isRegular(mode)) this.opaque.add(path);
  }
}

/**
 * Reads those of `paths` that have a blob id. A git-crypt or Git LFS blob is returned as `absent`. Smudge filters are
 * never run, since they may fetch. A filtered file is read from disk instead, if the disk has the same version.
 */
export function* readListed(
  at: GitPlace,
  { files }: Pick<FileTree, 'files'>,
  paths: readonly string[],
  mostBytes?: number,
  filters = openFilters(at),
): Generator<FileContent> {
  const listed = paths.filter((path) => files.get(path));
  const filtered = filters.among(listed);
  const onDisk = once(() => idsOnDisk(at, unique([...filtered].map((path) => path.split('/')[0] ?? ''))));
  const wanted = listed.map((path) => ({ path, id: files.get(path) ?? '' }));
  for (const [path, stored] of readBlobs(at, wanted, mostBytes)) {
    const [id, isFiltered] = [files.get(path), filtered.has(path)];
    const content = isFiltered && onDisk().get(path) === id ? readFromDisk(at.root, path) : stored;
    if (isGitCryptOrLfsBlob(content)) yield { path, content: 'absent' };
    else yield isFiltered ? { path, content, isFiltered: () => true } : { path, content, id };
  }
}

const MOST_LINKS = 8;

/** The caches that all trees of one run share, so that git is not asked the same thing twice. */
export interface SharedTreeCaches {
  listings: Listings;
  filters: Filters;
}

function gitTree(at: GitPlace, filters: Filters, version: Pick<Tree, 'kind' | 'commit'>, list: () => FileTree): Tree {
  function* read(paths: readonly string[], mostBytes?: number): Generator<FileContent> {
    yield* readListed(at, list(), paths, mostBytes, filters);
    for (const path of paths)
      if (!list().files.get(path)) yield { path, content: { unreadable: 'its merge conflict is not resolved' } };
  }
  function file(path: string, mostLinks = MOST_LINKS): Content {
    const content = (list().files.has(path) && [...read([path])][0]?.content) || 'absent';
    if (!list().opaque.has(path) || !Buffer.isBuffer(content)) return content;
    return mostLinks ? file(cleanPath(joinPath(folderOf(path), String(content))), mostLinks - 1) : 'absent';
  }
  return {
    ...version,
    list,
    read,
    file: (path) => file(path),
    pathsIn: (folder) => [...list().files.keys()].filter((path) => folderOf(path) === folder),
    search: (words) => searchGit(at, words, version.commit),
  };
}

export function commitTree(at: GitPlace, { listings, filters }: SharedTreeCaches, commit: string): Tree {
  return gitTree(
    at,
    filters,
    { kind: 'commit', commit },
    once(() => listings.of(commit)),
  );
}

function intentToAdd(at: GitPlace): string[] {
  const added = (flag: string): string[] =>
    gitLines(at, ['diff', '--cached', flag, '--diff-filter=A', '--name-only', '-z', '--no-renames', '--no-relative']);
  const real = new Set(added('--ita-invisible-in-index'));
  return added('--ita-visible-in-index').filter((path) => !real.has(path));
}

function listIndex(at: GitPlace): FileTree {
  const listing = new FileTreeBuilder();
  let hasEmptyDocument = false;
  for (const entry of gitLines(at, ['ls-files', '--stage', '-z'])) {
    const tab = entry.indexOf('\t');
    const id = entry.slice(7, tab - 2);
    listing.add(entry.slice(tab + 1), entry, entry[tab - 1] === '0' ? id : '');
    hasEmptyDocument ||= EMPTY_BLOB.test(id) && PARSED_EXTENSION.test(entry);
  }
  if (hasEmptyDocument) for (const path of intentToAdd(at)) listing.files.delete(path);
  return listing;
}

/**
 * Returns the tree that the next commit will record. It is built from `head` plus the staged changes. The whole index
 * is listed instead if there is no HEAD, a conflict, or a non-UTF-8 name (two of which may decode alike).
 */
export function stagedTree(
  at: Repository,
  { listings, filters }: SharedTreeCaches,
  head: () => string | undefined,
): Tree {
  const list = once(() => {
    const commit = head();
    const changes = commit ? (at.staged ?? stagedChanges(at, commit)) : [];
    filters.expect(changes.map(({ path }) => path));
    return commit && !changes.some(({ isUnmerged, path }) => isUnmerged || hasLostBytes(path))
      ? listings.of(commit, changes)
      : listIndex(at);
  });
  const listAhead = async (): Promise<void> => {
    const commit = head();
    if (commit) await listings.prepare(commit);
  };
  return { ...gitTree(at, filters, { kind: 'staged' }, list), listAhead };
}
