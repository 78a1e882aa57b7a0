import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isUnderGlobs } from '../base/globs.js';
import { LIMITS } from '../base/limits.js';
import { isHandWritten } from '../log/file-kinds.js';
import { namesIn, shapesLogs, versionsOf } from '../log/watch-list.js';
import { checkedOutBlobs } from '../repo/checked-out.js';
import { changesBetween, type RawChange, stagedChanges } from '../repo/git/raw-diff.js';
import type { GitPlace } from '../repo/git/run.js';
import { readListed } from '../repo/git/trees.js';
import type { Content } from '../repo/tree.js';
import { CACHE_FOLDER, configText, readWatch, type Watch } from '../repo/watch.js';

// Lets a commit of code skip the full check when it cannot give a finding. Nothing here judges a file or reports anything.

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
    landed.length <= MOST_BEHIND && !landed.some(({ isOpaque }) => isOpaque) && versionsOf(landed) === watch.pending
  );
}

function touchesWatchedPath(watch: Watch, changes: readonly RawChange[]): boolean {
  const [named, withSymbols] = [new Set(watch.names), new Set(watch.symbolFiles)];
  return changes.some(({ path, before, after, isPlain }) => {
    const names = namesIn(path);
    return (
      !isPlain ||
      shapesLogs(path) ||
      withSymbols.has(names.at(-1) ?? '') ||
      (!(before && after) && names.some((name) => named.has(name))) ||
      (after ? watch.enforced : watch.globs).some((globs) => isUnderGlobs(globs, path))
    );
  });
}

/** A file that is not plain UTF-8, or cannot be read, is left to the full check. */
function mayCiteRecord(at: GitPlace, watch: Watch, changes: readonly RawChange[]): boolean {
  const written = changes.filter(({ path, after }) => after && isHandWritten(path));
  const pattern = new RegExp(watch.mayCite, 'i');
  const mayCite = (content: Content): boolean =>
    !Buffer.isBuffer(content) || !isUtf8(content) || pattern.test(String(content));
  // A file on disk that has the staged id is what the full check would read, under a filter or not.
  const checkedOut = checkedOutBlobs(at.root);
  const files = new Map<string, string>();
  for (const { path, after } of written) {
    const content = checkedOut(path, after);
    if (!content) files.set(path, after);
    else if (mayCite(content)) return true;
  }
  for (const { content } of readListed(at, { files }, [...files.keys()], LIMITS.sourceBytes))
    if (mayCite(content)) return true;
  return false;
}

export function canLeaveAtOnce([command, ...rest]: readonly string[], env: NodeJS.ProcessEnv): boolean {
  const isCommitHook = command === 'pre-commit' || command === 'pre-merge-commit';
  if (!isCommitHook || rest.some((arg) => arg.startsWith('-') && arg !== '--hooks')) return false;
  try {
    const at = { root: '.', env };
    const watch = readWatch(cacheFolder());
    if (watch?.config !== configText(at.root)) return false;
    const staged = stagedChanges(at);
    if (touchesWatchedPath(watch, staged) || !isCurrent(at, watch)) return false;
    return !watch.hasRecords || !mayCiteRecord(at, watch, staged);
  } catch {
    return false;
  }
}
