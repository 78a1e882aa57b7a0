import { readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { changesBetween, type RawChange, stagedChanges } from '../../repo/git/raw-diff.js';
import { type GitPlace, gitLines } from '../../repo/git/run.js';
import { CACHE_FOLDER, configText, readWatch, shapesLogs, writeWatch } from '../../repo/watch.js';
import { concernsRecords } from './code.js';
import { areOnlyReworded, versionsOf } from './records.js';

// All that a commit of code, or of new wording, pays for. Whatever is in doubt goes to the full check, so nothing here reports anything.

function cacheFolder(): string {
  if (statSync('.git').isDirectory()) return join('.git', CACHE_FOLDER);
  const gitDir = readFileSync('.git', 'utf8').replace(/^gitdir: |\s+$/g, '');
  const shared =
    statSync(join(gitDir, 'commondir'), { throwIfNoEntry: false }) && readFileSync(join(gitDir, 'commondir'), 'utf8');
  return resolve(gitDir, shared?.trim() ?? '', CACHE_FOLDER);
}

/** Past this many changed files, the list is stamped anew, so that comparing stays quick. */
const MOST_BEHIND = 100;

const isOfLogs = ({ path }: RawChange): boolean => shapesLogs(path);

function changesNoFinding(at: GitPlace, config: string): boolean {
  const folder = cacheFolder();
  const watch = readWatch(folder);
  if (watch?.config !== config || !/^[\da-f]+$/.test(watch.commit)) return false;
  const staged = stagedChanges(at);
  const pending = staged.filter(isOfLogs);
  if (staged.some(({ isPlain }) => !isPlain) || pending.some(({ before, after }) => !before || !after)) return false;
  const since = changesBetween(at, watch.commit, 'HEAD');
  const landed = since.filter(isOfLogs);
  const code = staged.filter((change) => !isOfLogs(change));
  if (landed.some(({ isPlain }) => !isPlain) || (watch.hasRecords && concernsRecords(at, watch, code))) return false;
  const versions = versionsOf(watch, landed, pending);
  const reworded = versions.filter(({ ids }) => ids.length > 1);
  if (!areOnlyReworded(at, watch, reworded)) return false;
  if (since.length > MOST_BEHIND)
    writeWatch(folder, { ...watch, commit: gitLines(at, ['rev-parse', 'HEAD'])[0] ?? '', pending });
  else if (reworded.length) writeWatch(folder, { ...watch, pending: versions });
  return true;
}

export function canLeaveAtOnce([command, ...rest]: readonly string[], env: NodeJS.ProcessEnv): boolean {
  const isCommitHook = command === 'pre-commit' || command === 'pre-merge-commit';
  if (!isCommitHook || rest.some((arg) => arg.startsWith('-') && arg !== '--hooks')) return false;
  try {
    const at = { root: '.', env };
    const config = configText(at.root);
    // Operator commands may be due. An escape or UTF-16 could hide the word.
    return !/hooks|\\u|\0/.test(config) && changesNoFinding(at, config);
  } catch {
    return false;
  }
}
