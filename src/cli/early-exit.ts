import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { LIMITS } from '../base/limits.js';
import { effectOn } from '../log/footprint.js';
import { mayLosePaths, needsTriage, type SideReader, triageFiles, type WatchList } from '../log/watch-list.js';
import { checkedOutBlobs } from '../repo/checked-out.js';
import { readBlobs } from '../repo/git/blobs.js';
import { changesBetween, type RawChange, stagedChanges } from '../repo/git/raw-diff.js';
import type { GitPlace } from '../repo/git/run.js';
import { readListed } from '../repo/git/trees.js';
import type { Content } from '../repo/tree.js';
import { CACHE_FOLDER, configText, hasSameExtendedFiles, readWatch, type Watch } from '../repo/watch.js';

// Lets a commit hook skip the full check. That is safe if the commit touches nothing that the last full check read (its
// footprint), and changes no file that the rules need to see (by its watch list). This module never reports a finding.

const GITDIR_PREFIX_AND_TRAILING_SPACE = /^gitdir: |\s+$/g;

/** Finds the cache folder without starting git. In a linked worktree, `.git` is a file that names the git folder. */
function cacheFolder(): string {
  if (statSync('.git').isDirectory()) return join('.git', CACHE_FOLDER);
  const gitDir = readFileSync('.git', 'utf8').replace(GITDIR_PREFIX_AND_TRAILING_SPACE, '');
  const shared =
    statSync(join(gitDir, 'commondir'), { throwIfNoEntry: false }) && readFileSync(join(gitDir, 'commondir'), 'utf8');
  return resolve(gitDir, shared?.trim() ?? '', CACHE_FOLDER);
}

/**
 * If HEAD differs from the watch list's commit in more files than this, run a full check. That check stores a new watch
 * list, so the comparison stays fast.
 */
const MAX_FILES_BEHIND = 500;

/** True if the stored watch list is still valid, because HEAD has exactly the logs that it was made from. */
function isWatchListValid(at: GitPlace, watch: Watch): boolean {
  const committedSince = changesBetween(at, watch.commit, 'HEAD');
  return (
    committedSince.length <= MAX_FILES_BEHIND &&
    !committedSince.some(({ isOpaque }) => isOpaque) &&
    effectOn(watch.footprint, committedSince) === watch.pending
  );
}

/** Decodes a file. Throws if it is not UTF-8 text, and `tryEarlyExit` then falls back to the full check. */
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
  // Read a file from disk if it hashes to the staged blob id. The full check would see the same content, even if a git
  // filter applies to the file.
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

/** True if the rules must look at one of these changes. */
function concernsRules(at: GitPlace, list: WatchList, changes: readonly RawChange[]): boolean {
  const deleted = changes.flatMap(({ path, after }) => (after ? [] : path));
  if (mayLosePaths(list, deleted)) return true;
  const sifted = new Map(changes.filter(({ path }) => needsTriage(list, path)).map((change) => [change.path, change]));
  const { toJudge, lackSymbol } = triageFiles(
    list,
    [...sifted.keys()],
    (paths) => textsBefore(at, sifted, paths),
    (paths) => textsAfter(at, sifted, paths),
  );
  return toJudge.length + lackSymbol.length > 0;
}

/** True if the staged changes cannot cause a finding, so the full check can be skipped. */
function isHarmless(at: GitPlace, watch: Watch, staged: readonly RawChange[]): boolean {
  if (
    staged.some(({ isRegularFileChange }) => !isRegularFileChange) ||
    effectOn(watch.footprint, staged) ||
    !isWatchListValid(at, watch)
  )
    return false;
  const hasLogs = watch.footprint.roots.length + watch.list.citations.externals.length > 0;
  return !hasLogs || !concernsRules(at, watch.list, staged);
}

/**
 * `canLeave` is true if this is a commit hook that can pass without the full check. `staged` has the staged changes if
 * they were listed here, so that the full check need not ask git again.
 */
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
