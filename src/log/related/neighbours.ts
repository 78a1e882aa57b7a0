import { compareText, countWhile, groupBy, memoize } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';

/** In a folder with more files than this, only the files that are nearest by name count as neighbours. */
const MOST_NEIGHBOURS = 30;
const TEST_MARK = /^tests?[-_]|[-_](?:tests?|spec)$|(?<=[a-z\d])(?:Tests?|Spec)$/;

/**
 * Returns the file name without extensions or test marker: `relay` for `relay.ts`, `relay.test.ts` and `test_relay.py`.
 */
const subjectOf = (path: string): string =>
  nameOf(path)
    .replace(/(?<=.)\..*/, '')
    .replace(TEST_MARK, '');

/** True for a file and its test, header or style sheet. */
export const areCompanions = (one: string, other: string): boolean => subjectOf(one) === subjectOf(other);

/**
 * Returns a function that lists the other files in a file's folder. Files in the repository root have no neighbours,
 * because they are unrelated to each other.
 */
export function neighbourFinder(
  files: Iterable<string>,
  isWanted: (path: string) => boolean,
): (path: string) => string[] {
  const byFolder = groupBy(files, folderOf);
  const inOrder = memoize((folder: string) =>
    (folder ? (byFolder.get(folder) ?? []) : [])
      .filter(isWanted)
      .map((path) => ({ path, key: `${subjectOf(path)} ${path}` }))
      .sort((a, b) => compareText(a.key, b.key)),
  );
  return (path) => {
    const all = inOrder(folderOf(path));
    const own = `${subjectOf(path)} ${path}`;
    const place = countWhile(all, ({ key }) => key < own);
    const from = Math.max(0, Math.min(place - MOST_NEIGHBOURS / 2, all.length - MOST_NEIGHBOURS - 1));
    return all.slice(from, from + MOST_NEIGHBOURS + 1).flatMap((one) => (one.path === path ? [] : one.path));
  };
}
