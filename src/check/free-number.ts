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
    for (const number of log.byNumber.keys()) highest = Math.max(highest, number);
    for (const path of pathsUnder(log.root)) {
      const isInLog =
        (log.folder ? isWithin(path, log.folder) : !folderOf(path)) &&
        !nested.some(({ folder }) => isWithin(path, folder));
      const { number, series, slug } = nameAtPath(path);
      const isRecordFile = /\.(?:mdx?|markdown|adoc|rst)$/i.test(path) && !/^(?:adr-)?template$/i.test(slug);
      if (isInLog && isRecordFile && series === log.series && !/^9{3,}$/.test(String(highest < 900 && number)))
        highest = Math.max(highest, number ?? 0);
    }
    return highest + 1;
  });
}
