import { unique } from '../../base/collections.js';
import { folderOf, hasLostBytes } from '../../base/paths.js';
import { plural, shorten } from '../../base/prose.js';
import { notablePaths } from '../../log/file-kinds.js';
import type { LogSet } from '../../log/model.js';
import type { Settings } from '../../repo/config/settings.js';
import type { Tree } from '../../repo/tree.js';

// What is worth knowing about some files, and is no finding.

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

/** `old` and `new` are from version 1.0.0, which set a file aside before it put the next in place. */
const LEFTOVER = /(?:^|\/)\.adr-guard-[\da-f]+-\d+\.(old|new|tmp|bak)$/;

export function leftoverNotes(paths: Iterable<string>): string[] {
  const found = unique([...paths].filter((path) => LEFTOVER.test(path))).sort();
  const setAside = found.filter((path) => path.endsWith('.old'));
  const spare = found.filter((path) => !path.endsWith('.old'));
  return [
    ...setAside.map(
      (path) =>
        `${path} was left by an edit that was cut short, and may be the only copy of a file of ${folderOf(path) || '.'}: give it its name back if that file is missing, and delete it if not`,
    ),
    ...(spare.length
      ? [`an edit that was cut short left ${pathList(spare)}; run the edit again, and delete what it does not clear`]
      : []),
  ];
}

/** Names the files that were not Unicode, and those that an edit left behind. */
export function oddFileNotes(logs: LogSet, { file, isGuessed }: Settings): string[] {
  return [
    ...leftoverNotes(notablePaths(logs.tree)),
    ...oddNameNote(logs),
    ...notUnicodeNote([...(file && isGuessed ? [file] : []), ...notUnicodeIn(logs)]),
  ];
}
