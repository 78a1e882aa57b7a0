import { groupBy, once, only } from '../base/collections.js';
import { cleanPath, folderOf, foldersAbove, joinPath, nameOf } from '../base/paths.js';
import { PACKAGE_BEFORE_DOCS } from '../languages/en/log-words.js';
import type { NamedPath } from '../record/facts.js';
import { isInForce } from './in-force.js';
import { folderTest } from './lookups.js';
import type { DecisionRecord, LogSet, TreeFiles } from './model.js';

/** A path or glob, with the record that names it. */
export interface PathNamedByRecord {
  record: DecisionRecord;
  name: NamedPath;
}

/**
 * Returns the paths that the records in force rely on. Paths mentioned only in passing or as background are left out.
 */
export function namedPathsInForce(logs: LogSet): PathNamedByRecord[] {
  return logs.records
    .filter((record) => record.facts.names && isInForce(logs, record))
    .flatMap((record) =>
      (record.facts.names ?? [])
        .filter(({ isPassing, isBackground }) => !isPassing && !isBackground)
        .map((name) => ({ record, name })),
    );
}

/** Returns the globs from the scopes and the enforced patterns of the records in force. */
export function globsInForce(logs: LogSet): PathNamedByRecord[] {
  return logs.records
    .filter((record) => record.facts.globs && isInForce(logs, record))
    .flatMap((record) => (record.facts.globs ?? []).map((name) => ({ record, name })));
}

/**
 * Returns the repository paths that a path written in the record `from` may mean. It may be relative to the record's
 * package, to the root, or to a folder above the record.
 */
export function possiblePathsOf(from: string, written: string): string[] {
  const isRelative = /^\.\.?\//.test(written);
  const home = PACKAGE_BEFORE_DOCS.exec(from)?.[1] ?? '';
  const isRooted = written[0] === '/' || written.startsWith(`${home}/`);
  const bases = isRooted ? [''] : isRelative ? [folderOf(from), ''] : [home, '', ...foldersAbove(from).reverse()];
  return bases.map((base) => cleanPath(joinPath(base, written.replace(/^\//, ''))));
}

/**
 * True if the record names this path so that a reader can find the file. A bare file name in prose, for a file in
 * another folder, usually only describes the code at the time of writing.
 */
export function pointsTo({ record, name }: PathNamedByRecord, path: string): boolean {
  const isPath = name.path.includes('/') || possiblePathsOf(record.path, name.path).includes(path);
  return Boolean(name.isValue) || (isPath && !name.isConsequence);
}

/** Resolves the paths that records name to files or folders of a tree. */
export class PathFinder {
  readonly #files: { has(path: string): boolean };
  readonly #isFolder: (path: string) => boolean;
  readonly #byName: () => Map<string, string[]>;

  constructor(files: Omit<TreeFiles, 'get'>) {
    this.#files = files;
    this.#byName = once(() => groupBy(files.keys(), nameOf));
    this.#isFolder = folderTest(files);
  }

  has(path: string): boolean {
    return this.#files.has(path) || this.#isFolder(path);
  }

  /** Returns the topmost missing folder above the path, or the path itself if its folder exists. */
  topmostMissing(path: string): string {
    const folder = folderOf(path);
    return folder === '' || this.has(folder) ? path : this.topmostMissing(folder);
  }

  /**
   * Returns the existing paths that `written` may mean. There are several if it is only the end of a path and matches
   * more than one file.
   */
  candidates(from: string, written: string): string[] {
    const whole = possiblePathsOf(from, written).find((path) => this.has(path));
    if (whole) return [whole];
    const ending = `/${written}`;
    return (
      this.#byName()
        .get(nameOf(written))
        ?.filter((path) => path.endsWith(ending)) ?? []
    );
  }

  find({ record, name }: PathNamedByRecord): string | undefined {
    return only(this.candidates(record.path, name.path));
  }
}
