import { memoize } from '../base/collections.js';
import { folderOf, isWithin } from '../base/paths.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import { TEMPLATE_FILE_SLUG } from '../languages/en/name-words.js';
import { nameAtPath } from '../languages/record-name.js';
import { numberIn } from '../log/discovery/serials.js';
import type { DecisionLog, LogSet } from '../log/model.js';
import type { Repo } from '../repo/repo.js';

/**
 * Returns a function that finds a log's next free number: one above the highest in any worktree or on any branch,
 * skipping the numbers of deleted records.
 */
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
        if (!isInLog || !PARSED_EXTENSION.test(path)) return [];
        const name = nameAtPath(path);
        return name.series === log.series && !TEMPLATE_FILE_SLUG.test(name.slug) ? (numberIn(log, name) ?? []) : [];
      });
    let highest = 0;
    for (const number of [...log.byNumber.keys(), ...numbersOf(present(log.root))]) {
      // Ignore a placeholder number: a draft numbered 9999 does not make 10000 the next number.
      if (!/^9{3,}$/.test(String(number)) || log.byNumber.has(number - 1)) highest = Math.max(highest, number);
    }
    // Skip reserved and formerly used numbers, but do not count up from them: they may come from a file such as
    // `404.html`, or from a typo.
    const usedBefore = new Set([...log.reserved, ...numbersOf(past(log.root))]);
    while (usedBefore.has(highest + 1)) highest++;
    return highest + 1;
  });
}
