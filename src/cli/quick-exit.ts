import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isUnderGlobs } from '../base/globs.js';
import { LIMITS } from '../base/limits.js';
import { matchesPattern } from '../base/linear.js';
import { foldersAbove } from '../base/paths.js';
import { isDocument } from '../formats/registry.js';
import { isHandWritten } from '../log/file-kinds.js';
import { MAY_CITE } from '../record/citations/may-cite.js';
import { ignoreMatcher } from '../repo/config/ignore.js';
import { readBlobs } from '../repo/git/blobs.js';
import { changesBetween, type RawChange, stagedChanges } from '../repo/git/raw-diff.js';
import { type GitPlace, gitLines } from '../repo/git/run.js';
import { configText, readWatch, shapesLogs, type Watch, writeWatch } from '../repo/watch.js';

// All that a commit of code pays for. Whatever is in doubt goes to the full check, so nothing here reports anything.

function cacheFolder(): string {
  if (statSync('.git').isDirectory()) return join('.git', 'adr-guard');
  const gitDir = readFileSync('.git', 'utf8').replace(/^gitdir: |\s+$/g, '');
  const shared =
    statSync(join(gitDir, 'commondir'), { throwIfNoEntry: false }) && readFileSync(join(gitDir, 'commondir'), 'utf8');
  return resolve(gitDir, shared?.trim() ?? '', 'adr-guard');
}

/** Past this many changed files, the list is stamped anew, so that comparing stays quick. */
const MOST_BEHIND = 100;

/** The list, if the commits since it was made have left the logs as it found them. */
function currentWatch(at: GitPlace, config: string): Watch | undefined {
  const folder = cacheFolder();
  const watch = readWatch(folder);
  if (watch?.config !== config || !/^[\da-f]+$/.test(watch.commit)) return undefined;
  const since = changesBetween(at, watch.commit, 'HEAD');
  const landed = since.filter(({ path }) => shapesLogs(path)).map(({ path, after }) => `${path} ${after}`);
  if (landed.sort().join('\0') !== watch.pending.join('\0')) return undefined;
  if (since.length > MOST_BEHIND)
    writeWatch(folder, { ...watch, commit: gitLines(at, ['rev-parse', 'HEAD'])[0] ?? '', pending: [] });
  return watch;
}

function endingsOf(path: string): string[] {
  return [path, ...foldersAbove(path).map((folder) => path.slice(folder.length + 1))];
}

function linesOnlyIn(text: string, other: string): string[] {
  const left = new Map<string, number>();
  for (const line of other.split(/\r\n?|\n/)) left.set(line, (left.get(line) ?? 0) + 1);
  return text.split(/\r\n?|\n/).filter((line) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count <= 0;
  });
}

function editConcernsRecords({ symbols, patterns }: Watch, path: string, before: string, after: string): boolean {
  // UTF-16 has NUL bytes too.
  if (after.includes('\0')) return after.startsWith('\ufffd\ufffd');
  const [added, removed] = [linesOnlyIn(after, before), linesOnlyIn(before, after).join('\n')];
  const endings = endingsOf(path);
  if (MAY_CITE.test(added.join('\n')) || MAY_CITE.test(removed) || removed.includes('adr-guard-disable')) return true;
  if (symbols.some(([file, word]) => endings.includes(file) && removed.includes(word))) return true;
  return patterns.some(({ kind, pattern, globs, fault }) => {
    if (!isUnderGlobs(globs, path)) return false;
    if (fault || after.includes('\ufffd')) return true;
    return kind === 'forbid'
      ? added.some((line) => matchesPattern(pattern, line))
      : !matchesPattern(pattern, after.replace(/\r\n?/g, '\n'));
  });
}

function concernsRecords(at: GitPlace, watch: Watch, changes: readonly RawChange[]): boolean {
  const named = new Set(watch.paths);
  const isNamed = ({ path }: RawChange): boolean =>
    isDocument(path) || [path, ...foldersAbove(path)].flatMap(endingsOf).some((ending) => named.has(ending));
  if (changes.some((change) => !change.after && isNamed(change))) return true;
  const withSymbols = new Set(watch.symbols.map(([file]) => file));
  const edits = changes.filter(
    ({ path, after }) => after && (isHandWritten(path) || endingsOf(path).some((ending) => withSymbols.has(ending))),
  );
  const wanted = edits.flatMap(({ before, after }) => [before, after]).filter(Boolean);
  const blobs = new Map(
    readBlobs(
      at,
      wanted.map((id) => ({ path: id, id })),
      LIMITS.sourceBytes,
    ),
  );
  const textOf = (id: string): string => (Buffer.isBuffer(blobs.get(id)) ? String(blobs.get(id)) : '');
  return edits.some(
    ({ path, before, after }) =>
      blobs.get(after) !== 'oversized' &&
      editConcernsRecords(watch, path, textOf(before), textOf(after)) &&
      !(watch.ignore.length && ignoreMatcher(watch.ignore)(path)),
  );
}

export function canLeaveAtOnce([command, ...rest]: readonly string[], env: NodeJS.ProcessEnv): boolean {
  const isCommitHook = command === 'pre-commit' || command === 'pre-merge-commit';
  if (!isCommitHook || rest.some((arg) => arg.startsWith('-') && arg !== '--hooks')) return false;
  try {
    const at = { root: '.', env };
    const config = configText(at.root);
    // Operator commands may be due. An escape or UTF-16 could hide the word.
    const watch = /hooks|\\u|\0/.test(config) ? undefined : currentWatch(at, config);
    if (!watch) return false;
    const changes = stagedChanges(at);
    if (changes.some(({ path, isPlain }) => !isPlain || shapesLogs(path))) return false;
    return !watch.hasRecords || !concernsRecords(at, watch, changes);
  } catch {
    return false;
  }
}
