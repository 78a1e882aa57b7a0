import { memoize } from '../base/collections.js';
import { folderOf, isWithin } from '../base/paths.js';
import { READ_FORMAT } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { numberIn } from '../log/discovery/serials.js';
import type { DecisionLog, LogSet } from '../log/model.js';
import type { Repo } from '../repo/repo.js';

/** One above the highest number of a log in any worktree or on any branch, and none that a deleted record held. */
export function freeNumberFinder({ history, checkout }: Repo, { logs, tree }: LogSet): (log: DecisionLog) => number {
  const present = memoize((folder: string) => [
    ...(checkout?.pathsInWorktrees(folder) ?? tree.files.keys()),
    ...(history?.pathsOnBranches(folder) ?? []),
  ]);
  const past = memoize((folder: string) => history?.pathsEverCommitted(folder) ?? []);
  return memoize((log: DecisionLog) => {
    const nested = logs.filter(
      (other) => other.series === log.series && other.folder !== log.folder && isWithin(other.folder, log.folder),
    );
    const numbersOf = (paths: readonly string[]): number[] =>
      paths.flatMap((path) => {
        const isInLog =
          (log.folder ? isWithin(path, log.folder) : !folderOf(path)) &&
          !nested.some(({ folder }) => isWithin(path, folder));
        if (!isInLog || !READ_FORMAT.test(path)) return [];
        const name = nameAtPath(path);
        return name.series === log.series && !/^(?:adr-)?template$/i.test(name.slug) ? (numberIn(log, name) ?? []) : [];
      });
    let highest = 0;
    for (const number of [...log.byNumber.keys(), ...numbersOf(present(log.root))]) {
      // A draft parked at 9999 does not make 10000 the next number.
      if (!/^9{3,}$/.test(String(number)) || log.byNumber.has(number - 1)) highest = Math.max(highest, number);
    }
    // These are stepped over and not counted from, since `404.html` is among them, and a number that was once mistyped.
    const spent = new Set([...log.reserved, ...numbersOf(past(log.root))]);
    while (spent.has(highest + 1)) highest++;
    return highest + 1;
  });
}
