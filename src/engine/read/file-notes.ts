import { groupBy, unique } from '../../base/collections.js';
import { hasLostBytes } from '../../base/paths.js';
import { listed, plural, shorten } from '../../base/prose.js';
import type { LogSet } from '../../log/model.js';
import type { Settings } from '../../repo/config/settings.js';
import type { Tree } from '../../repo/tree.js';

// Notes about files that could not be read properly. These are shown to the user, but are not findings.

const MOST_NAMED = 20;

const pathList = (paths: readonly string[]): string => shorten(paths.join(', '), 600);

export function absentNote(paths: readonly string[], { commit }: Tree): string[] {
  const where = commit ? `commit ${commit.slice(0, 7)}` : 'this tree';
  const cause = 'the text is not in this clone (a partial clone, or a filter such as git-crypt or Git LFS)';
  return paths.length
    ? [
        `${plural(paths.length, 'record')} of ${where} could not be read or compared: ${cause}: ${shorten(paths.join(', '), 300)}`,
      ]
    : [];
}

export function oddNameNote({ records }: LogSet, isWanted = (_path: string): boolean => true): string[] {
  const paths = records.map(({ path }) => path).filter((path) => hasLostBytes(path) && isWanted(path));
  return paths.length
    ? [`the name of ${pathList(paths)} is not UTF-8, so it cannot be linked to or edited; rename it`]
    : [];
}

export function notUnicodeIn({ records, indexPages }: LogSet): string[] {
  return [...records, ...indexPages].filter(({ facts }) => facts.notUnicode).map(({ path }) => path);
}

export function notUnicodeNote(paths: readonly string[]): string[] {
  if (!paths.length) return [];
  const [verb, them] = paths.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return [`${pathList(paths)} ${verb} not Unicode, so some letters may have been read wrongly; save ${them} as UTF-8`];
}

/** Notes about the unreadable files that are not known to be records, such as index pages and possible records. */
export function unreadPageNotes({ read, byPath }: LogSet, isWanted = (_path: string): boolean => true): string[] {
  const unread: { path: string; cause: string }[] = [];
  read.forEach(({ facts: { unreadable } }, path) => {
    if (unreadable && !byPath.has(path) && isWanted(path)) unread.push({ path, cause: unreadable.text });
  });
  return skippedNotes(unread, 'not checked');
}

/** Returns one note per cause, which lists the files skipped for that cause. */
export function skippedNotes(files: readonly { path: string; cause: string }[], outcome: string): string[] {
  return Array.from(
    groupBy(files, ({ cause }) => cause),
    ([cause, same]) => `${outcome} (${cause}): ${listed(unique(same.map(({ path }) => path)).sort(), MOST_NAMED)}`,
  );
}

/** Notes about the records that were read only in part, because they exceed a limit of the parser. */
export function partlyReadNotes({ records }: LogSet, isWanted = (_path: string): boolean => true): string[] {
  const cut = records.filter(({ path, facts }) => facts.pastLimits && isWanted(path));
  return skippedNotes(
    cut.flatMap(({ path, facts }) => facts.pastLimits?.map((cause) => ({ path, cause })) ?? []),
    'read only in part',
  );
}

/** Notes about all files that were not read in full, or are not Unicode. */
export function oddFileNotes(tree: Tree, logs: LogSet, { file, isGuessed }: Settings): string[] {
  return [
    ...skippedNotes(tree.unlisted?.() ?? [], 'not searched for untracked files'),
    ...unreadPageNotes(logs),
    ...partlyReadNotes(logs),
    ...oddNameNote(logs),
    ...notUnicodeNote([...(file && isGuessed ? [file] : []), ...notUnicodeIn(logs)]),
  ];
}
