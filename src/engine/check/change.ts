import { once } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import { listed } from '../../base/prose.js';
import { isDocument, PARSED_EXTENSION } from '../../formats/registry.js';
import { difference } from '../../log/difference.js';
import { baseName, foldersOfMovedLogs } from '../../log/identity.js';
import type { ChangeInputs } from '../../rules/rule.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { findAlterations } from './alterations.js';
import { type BaseCommit, type Baseline, isUnchanged } from './baseline.js';
import { findRemovals } from './removals.js';
import type { Fetchers } from './run-rules.js';
import type { CheckTarget } from './targets.js';

/**
 * Works out the change from file paths alone. Returns undefined if paths are not enough: there is not exactly one base,
 * a document was removed, or a removed file has the name of a new record.
 */
export function changeByPaths(
  { logs }: Version,
  [base, ...others]: readonly BaseCommit[],
): Pick<ChangeInputs, 'added' | 'removed'> | undefined {
  if (!base || others.length) return undefined;
  const { files } = base.tree.list();
  const { gone } = difference(logs.tree, base.tree.list());
  if (gone.some(isDocument)) return undefined;
  const added = logs.records.filter(({ path, facts }) => !files.has(path) && !facts.unreadable);
  const names = new Set(added.map(({ path }) => baseName(path)));
  return names.size && gone.some((path) => names.has(baseName(path))) ? undefined : { added, removed: [] };
}

/** Fetchers for the rule inputs that describe a change. With no baseline, every record counts as added. */
export function changeFetchers(
  run: Run,
  now: Version,
  target: CheckTarget,
  baselines: readonly Baseline[],
): Fetchers<ChangeInputs> {
  const written = once(() =>
    now.logs.records
      .filter((record) => !baselines.some((baseline) => isUnchanged(record, baseline)))
      .map((record) => ({ record, earlier: baselines.flatMap(({ former }) => former.get(record) ?? []) })),
  );
  return {
    added: () =>
      written().flatMap(({ record, earlier }) =>
        earlier.length || record.facts.unreadable || baselines.some(({ wasPage }) => wasPage(record)) ? [] : record,
      ),
    earlier: () => baselines.flatMap(({ logs }) => logs.records),
    removed: () => (baselines.some(({ removed }) => removed.length) ? findRemovals(run, now, baselines) : []),
    revised: () => written().filter(({ earlier }) => earlier.length),
    altered: () => findAlterations(run, now, target, baselines),
  };
}

/**
 * Notes about records that moved to a folder that is not discovered, or to a format that is not read. Without a note,
 * every later hook would pass without checking them.
 */
export function uncheckedLogNotes({ logs }: Version, baseline: Baseline): string[] {
  const unread = baseline.removed
    .flatMap((record) => baseline.pathNow(record) ?? [])
    .filter((path) => !PARSED_EXTENSION.test(path));
  const moved = (baseline.removed.length ? foldersOfMovedLogs(logs.tree, baseline.logs) : [])
    .filter((folder) => !logs.records.some(({ path }) => isWithin(path, folder)))
    .map(
      (folder) =>
        `the records that moved to ${folder || '.'} are no longer checked; list it under \`dirs\` in the config`,
    );
  return unread.length
    ? [...moved, `these records are no longer checked, since their format is not read: ${listed(unread)}`]
    : moved;
}
