import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LIMITS } from '../base/limits.js';
import { effectOn } from '../log/footprint.js';
import { isSifted, mayLosePaths, type SideReader, sift, type WatchList } from '../log/watch-list.js';
import { checkedOutBlobs } from '../repo/checked-out.js';
import { readBlobs } from '../repo/git/blobs.js';
import { changesBetween, type RawChange, stagedChanges } from '../repo/git/raw-diff.js';
import type { GitPlace } from '../repo/git/run.js';
import { readListed } from '../repo/git/trees.js';
import type { Content } from '../repo/tree.js';
import { CACHE_FOLDER, configText, hasSameExtendedFiles, readWatch, type Watch } from '../repo/watch.js';

// Lets a commit skip the full check if it leaves alone all that the last one read, and has no file to give to the rules.
// Nothing here judges a file or reports anything.

function cacheFolder(): string {
  if (statSync('.git').isDirectory()) return join('.git', CACHE_FOLDER);
  const gitDir = readFileSync('.git', 'utf8').replace(/^gitdir: |\s+$/g, '');
  const shared =
    statSync(join(gitDir, 'commondir'), { throwIfNoEntry: false }) && readFileSync(join(gitDir, 'commondir'), 'utf8');
  return resolve(gitDir, shared?.trim() ?? '', CACHE_FOLDER);
}

/** Past this many changed files, a full check makes the list anew, so that comparing with its commit stays quick. */
const MOST_BEHIND = 500;

/** True if HEAD has the very logs that the list was made from. */
function isCurrent(at: GitPlace, watch: Watch): boolean {
  const landed = changesBetween(at, watch.commit, 'HEAD');
  return (
    landed.length <= MOST_BEHIND &&
    !landed.some(({ isOpaque }) => isOpaque) &&
    effectOn(watch.footprint, landed) === watch.pending
  );
}

/** A file that is not plain UTF-8 is left to the full check. */
function textOf(content: Content): string {
  if (!Buffer.isBuffer(content) || !isUtf8(content) || content.includes(0)) throw new Error('not plain text');
  return String(content).replace(/^\ufeff/, '');
}

function* textsBefore(
  at: GitPlace,
  changes: ReadonlyMap<string, RawChange>,
  paths: readonly string[],
): ReturnType<SideReader> {
  const blobs = paths.map((path) => ({ path, id: changes.get(path)?.before ?? '' })).filter(({ id }) => id);
  for (const [path, content] of readBlobs(at, blobs, LIMITS.sourceBytes)) yield [path, textOf(content)];
}

function* textsAfter(
  at: GitPlace,
  changes: ReadonlyMap<string, RawChange>,
  paths: readonly string[],
): ReturnType<SideReader> {
  // A file on disk that has the staged id is what the full check would read, under a filter or not.
  const checkedOut = checkedOutBlobs(at.root);
  const files = new Map<string, string>();
  for (const path of paths) {
    const id = changes.get(path)?.after ?? '';
    const content = id && checkedOut(path, id);
    if (content) yield [path, textOf(content)];
    else files.set(path, id);
  }
  for (const { path, content } of readListed(at, { files }, [...files.keys()], LIMITS.sourceBytes))
    yield [path, textOf(content)];
}

function concernsRules(at: GitPlace, list: WatchList, changes: readonly RawChange[]): boolean {
  const deleted = changes.flatMap(({ path, after }) => (after ? [] : path));
  if (mayLosePaths(list, deleted)) return true;
  const sifted = new Map(changes.filter(({ path }) => isSifted(list, path)).map((change) => [change.path, change]));
  const { toJudge, lackSymbol } = sift(
    list,
    [...sifted.keys()],
    (paths) => textsBefore(at, sifted, paths),
    (paths) => textsAfter(at, sifted, paths),
  );
  return toJudge.length + lackSymbol.length > 0;
}

function isHarmless(at: GitPlace, watch: Watch, staged: readonly RawChange[]): boolean {
  if (staged.some(({ isPlain }) => !isPlain) || effectOn(watch.footprint, staged) || !isCurrent(at, watch))
    return false;
  const hasLogs = watch.footprint.roots.length + watch.list.citations.externals.length > 0;
  return !hasLogs || !concernsRules(at, watch.list, staged);
}

/** `staged` spares the full check the asking. */
export function tryEarlyExit(
  [command, ...rest]: readonly string[],
  env: NodeJS.ProcessEnv,
): { canLeave: boolean; staged?: readonly RawChange[] } {
  const isCommitHook = command === 'pre-commit' || command === 'pre-merge-commit';
  if (!isCommitHook || rest.some((arg) => arg.startsWith('-') && arg !== '--hooks')) return { canLeave: false };
  let staged: RawChange[] | undefined;
  try {
    const at = { root: '.', env };
    const folder = cacheFolder();
    const watch = readWatch(folder);
    if (watch?.config !== configText(at.root, folder) || !hasSameExtendedFiles(at.root, watch))
      return { canLeave: false };
    staged = stagedChanges(at);
    return { canLeave: isHarmless(at, watch, staged), staged };
  } catch {
    return { canLeave: false, staged };
  }
}
