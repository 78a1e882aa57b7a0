import { catchUserError } from '../../base/errors.js';
import { hasLostBytes } from '../../base/paths.js';
import type { FileTree } from '../../log/model.js';
import { readCacheFile, writeCacheFile } from '../cache-file.js';
import { listingsFrom, parseLsTree } from './listing.js';
import { changesBetween, changesInBackground, type RawChange } from './raw-diff.js';
import { type GitPlace, git } from './run.js';

/** A commit that differs from the already listed one in more files than this is listed from scratch. */
const MOST_CHANGES = 2000;
/** A smaller listing is not cached, since git prints it as fast as the cache can be read. */
const WORTH_KEEPING_BYTES = 256 * 1024;
const FILE = 'listing';

interface ListedCommit {
  commit: string;
  with: ReturnType<typeof listingsFrom>;
}

export interface Listings {
  /** Returns the files of a commit, with the `later` changes applied on top. */
  of(commit: string, later?: readonly RawChange[]): FileTree;
  /** Does the slow part of `of` in the background, so that the caller can do other work meanwhile. */
  prepare(commit: string): Promise<void>;
}

function cachedBase(cacheFolder: string | undefined): ListedCommit | undefined {
  const body = cacheFolder && readCacheFile(cacheFolder, FILE);
  if (!body) return undefined;
  const end = body.indexOf(10);
  const { commit, extract } = JSON.parse(body.toString('utf8', 0, end));
  return { commit, with: listingsFrom({ all: body.subarray(end + 1), extract }) };
}

function listedBase(at: GitPlace, commit: string, cacheFolder: string | undefined, fewestBytes: number): ListedCommit {
  const printed = parseLsTree(git(at, ['ls-tree', '-r', '-z', '--full-tree', commit]));
  if (cacheFolder && printed.all.length > fewestBytes) {
    const head = Buffer.from(`${JSON.stringify({ commit, extract: printed.extract })}\n`);
    writeCacheFile(cacheFolder, FILE, [head, printed.all]);
  }
  return { commit, with: listingsFrom(printed) };
}

/** True if applying these changes to a listing is safe, and faster than a new listing. */
function isSmall(changes: readonly RawChange[]): boolean {
  return changes.length <= MOST_CHANGES && !changes.some(({ path }) => hasLostBytes(path));
}

/**
 * Lists one commit in full, or loads its listing from the cache. For other commits, asks git only for the differences.
 */
export function openListings(
  at: GitPlace,
  cacheFolder: string | undefined,
  fewestBytes = WORTH_KEEPING_BYTES,
): Listings {
  let base: ListedCommit | undefined;
  let latest: { commit: string; changes: RawChange[] } | undefined;
  /** Returns the commit of the listing that `commit` must be compared with, if there is a need to. */
  const toCompareWith = (commit: string): string | undefined => {
    base ??= cachedBase(cacheFolder);
    return latest?.commit === commit || base?.commit === commit ? undefined : base?.commit;
  };
  return {
    async prepare(commit) {
      const from = toCompareWith(commit);
      const changes = from && (await changesInBackground(at, from, commit));
      if (changes && isSmall(changes) && base?.commit === from) latest = { commit, changes };
    },
    of(commit, later = []) {
      const from = toCompareWith(commit);
      if (latest?.commit !== commit) {
        // The diff can fail, because the cached commit may no longer exist.
        const changes = from ? catchUserError(() => changesBetween(at, from, commit)) : [];
        const isNear = base && Array.isArray(changes) && isSmall(changes);
        if (!isNear) base = listedBase(at, commit, cacheFolder, fewestBytes);
        latest = { commit, changes: isNear ? changes : [] };
      }
      return (base as ListedCommit).with([
        ...new Map([...latest.changes, ...later].map((change) => [change.path, change])).values(),
      ]);
    },
  };
}
