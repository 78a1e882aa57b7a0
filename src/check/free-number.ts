import { memoize } from '../base/collections.js';
import { folderOf, isWithin } from '../base/paths.js';
import { pathsOnBranches } from '../git/refs.js';
import { workTreeSnapshot } from '../git/snapshot.js';
import type { Workspace } from '../git/workspace.js';
import type { DecisionLog, LogSet } from '../log/model.js';
import { nameAtPath } from '../record/name.js';

/** One above the highest number of a log, on disk or on any local or remote-tracking branch. */
export function freeNumberFinder(workspace: Workspace, { logs }: LogSet): (log: DecisionLog) => number {
  const pathsUnder = memoize((folder: string) => [
    ...[...workTreeSnapshot(workspace).files.keys()].filter((path) => isWithin(path, folder)),
    ...(workspace.repository ? pathsOnBranches(workspace.root, folder) : []),
  ]);
  return memoize((log: DecisionLog) => {
    const nested = logs.filter(
      (other) => other.series === log.series && other.folder !== log.folder && isWithin(other.folder, log.folder),
    );
    let highest = 0;
    // A draft parked at 9999 does not make 10000 the next number.
    const take = (number: number): void => {
      if (!/^9{3,}$/.test(String(number)) || log.byNumber.has(number - 1)) highest = Math.max(highest, number);
    };
    for (const number of log.byNumber.keys()) take(number);
    for (const path of pathsUnder(log.root)) {
      const isInLog =
        (log.folder ? isWithin(path, log.folder) : !folderOf(path)) &&
        !nested.some(({ folder }) => isWithin(path, folder));
      const { number, series, slug } = nameAtPath(path);
      const isRecordFile = /\.(?:mdx?|markdown|adoc|rst)$/i.test(path) && !/^(?:adr-)?template$/i.test(slug);
      if (isInLog && isRecordFile && series === log.series) take(number ?? 0);
    }
    // These are stepped over and not counted from, since `404.html` is among them.
    while (log.reserved.has(highest + 1)) highest++;
    return highest + 1;
  });
}
