import { orRefusal } from '../../base/errors.js';
import { hasLostBytes } from '../../base/paths.js';
import type { FileTree } from '../../log/model.js';
import { readSealed, writeSealed } from '../sealed.js';
import { listingsFrom, toPrinted } from './listing.js';
import { changesBetween, type RawChange } from './raw-diff.js';
import { type GitPlace, git } from './run.js';

/** A commit that differs in more files than this is listed on its own. */
const MOST_CHANGES = 2000;
/** Git prints a shorter list as fast as the cache is read. */
const WORTH_KEEPING_BYTES = 256 * 1024;
const FILE = 'listing';

interface Base {
  commit: string;
  with: ReturnType<typeof listingsFrom>;
}

/** Gives the files of a commit, with some later changes. */
export type Listings = (commit: string, later?: readonly RawChange[]) => FileTree;

function keptBase(cacheFolder: string | undefined): Base | undefined {
  const body = cacheFolder && readSealed(cacheFolder, FILE);
  if (!body) return undefined;
  const end = body.indexOf(10);
  const { commit, extract } = JSON.parse(body.toString('utf8', 0, end));
  return { commit, with: listingsFrom({ all: body.subarray(end + 1), extract }) };
}

function listedBase(at: GitPlace, commit: string, cacheFolder: string | undefined, fewestBytes: number): Base {
  const printed = toPrinted(git(at, ['ls-tree', '-r', '-z', '--full-tree', commit]));
  if (cacheFolder && printed.all.length > fewestBytes) {
    const head = Buffer.from(`${JSON.stringify({ commit, extract: printed.extract })}\n`);
    writeSealed(cacheFolder, FILE, [head, printed.all]);
  }
  return { commit, with: listingsFrom(printed) };
}

/** Lists one commit, or takes its list from the cache, and asks git only how the others differ from it. */
export function openListings(
  at: GitPlace,
  cacheFolder: string | undefined,
  fewestBytes = WORTH_KEEPING_BYTES,
): Listings {
  let base: Base | undefined;
  let latest: { commit: string; changes: RawChange[] } | undefined;
  return (commit, later = []) => {
    base ??= keptBase(cacheFolder);
    if (latest?.commit !== commit) {
      const from = base?.commit;
      // The cached commit may be gone by now.
      const changes = from && from !== commit ? orRefusal(() => changesBetween(at, from, commit)) : [];
      const isNear =
        base &&
        Array.isArray(changes) &&
        changes.length <= MOST_CHANGES &&
        !changes.some(({ path }) => hasLostBytes(path));
      if (!isNear) base = listedBase(at, commit, cacheFolder, fewestBytes);
      latest = { commit, changes: isNear ? changes : [] };
    }
    return (base as Base).with([
      ...new Map([...latest.changes, ...later].map((change) => [change.path, change])).values(),
    ]);
  };
}
