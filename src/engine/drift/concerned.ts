import { unique } from '../../base/collections.js';
import { nameOf } from '../../base/paths.js';
import { isDocument, READ_FORMAT } from '../../formats/registry.js';
import { isRetired } from '../../languages/status.js';
import { difference } from '../../log/difference.js';
import { notablePaths } from '../../log/file-kinds.js';
import type { DecisionRecord, FileTree } from '../../log/model.js';
import type { Enforced, OutsideFile } from '../../rules/drift.js';
import type { Baseline } from '../check/baseline.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { citingPaths, MOST_STEMS, outsidePaths, readOutside } from './outside-files.js';

/** The records that the change retires, and those whose number or path it takes away. */
async function withdrawn(
  now: Version,
  written: readonly DecisionRecord[],
  base: FileTree,
  baseline: () => Promise<Baseline>,
): Promise<DecisionRecord[]> {
  const hasLostPage = difference(now.logs.tree, base).gone.some(isDocument);
  if (!written.some(({ status }) => isRetired(status)) && !hasLostPage) return [];
  const { former, logs } = await baseline();
  const retired = written.filter(
    (record) => isRetired(record.status) && !isRetired(former.get(record)?.status ?? 'none'),
  );
  return [...retired, ...logs.records.filter(({ path }) => !now.logs.byPath.has(path))];
}

/** The files outside the logs that a change can have put in the wrong: those that it wrote, and those that cite a record that it did. */
export async function concernedFiles(
  run: Run,
  now: Version,
  base: FileTree,
  baseline: () => Promise<Baseline>,
  enforced: readonly Enforced[],
): Promise<OutsideFile[]> {
  const { tree, logs } = now;
  const changed = difference(logs.tree, base).written;
  const written = changed.flatMap((path) => logs.byPath.get(path) ?? []);
  const own = new Set(outsidePaths(run, logs, changed));
  const files = readOutside(run, tree, logs, [...own], enforced);
  const others = (paths: Iterable<string>): string[] => outsidePaths(run, logs, paths).filter((path) => !own.has(path));

  const taken = await withdrawn(now, written, base, baseline);
  if (taken.length) {
    const stems = taken.map(({ name }) => name.stem);
    return [...files, ...readOutside(run, tree, logs, others(citingPaths(run, now, stems)))];
  }
  if (!written.length) return files;
  const pages = others([...notablePaths(logs.tree)].filter((path) => !logs.byPath.has(path) && READ_FORMAT.test(path)));
  const names = written.map(({ name }) => name.stem);
  const folders = unique(written.map(({ log }) => `${nameOf(log.root)}/`));
  const isWanted = (_: string, text: string): boolean =>
    names.length > MOST_STEMS ||
    names.some((stem) => text.includes(stem)) ||
    folders.some((folder) => text.split(folder, 4).length > 3);
  return [...files, ...readOutside(run, tree, logs, pages, [], isWanted)];
}
