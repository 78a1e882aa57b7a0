import { groupBy, once, only } from '../base/collections.js';
import { cleanPath, folderOf, foldersAbove, joinPath, nameOf } from '../base/paths.js';
import type { NamedPath } from '../record/facts.js';
import { isInForce } from './in-force.js';
import { folderTest } from './lookups.js';
import type { DecisionRecord, Files, LogSet } from './model.js';

export interface Naming {
  record: DecisionRecord;
  name: NamedPath;
}

/** What the records in force rely on. */
export function livingNames(logs: LogSet): Naming[] {
  return logs.records
    .filter((record) => record.facts.names && isInForce(logs, record))
    .flatMap((record) =>
      (record.facts.names ?? [])
        .filter(({ isPassing, isBackground }) => !isPassing && !isBackground)
        .map((name) => ({ record, name })),
    );
}

/** The globs in the scopes and the patterns of the records in force. */
export function livingGlobs(logs: LogSet): Naming[] {
  return logs.records
    .filter((record) => record.facts.globs && isInForce(logs, record))
    .flatMap((record) => (record.facts.globs ?? []).map((name) => ({ record, name })));
}

/** What stands in front of a package's documents: `services/pay` in `services/pay/docs/adr/0001-x.md`. */
const PACKAGE = /^(.*?)(?:^|\/)\.?(?:docs?|documentation|(?:web)?site|www|adrs?|decisions|architecture)\//i;

/** The paths that a record may mean by what it wrote: from its package, from the root, or from a folder above it. */
export function readingsOf(from: string, written: string): string[] {
  const isRelative = /^\.\.?\//.test(written);
  const home = PACKAGE.exec(from)?.[1] ?? '';
  const isRooted = written[0] === '/' || written.startsWith(`${home}/`);
  const bases = isRooted ? [''] : isRelative ? [folderOf(from), ''] : [home, '', ...foldersAbove(from).reverse()];
  return bases.map((base) => cleanPath(joinPath(base, written.replace(/^\//, ''))));
}

/**
 * True if a reader is meant to follow the name to this path. In prose, a bare name for a file in some other folder mostly
 * tells of the code as the author saw it.
 */
export function pointsTo({ record, name }: Naming, path: string): boolean {
  const isPath = name.path.includes('/') || readingsOf(record.path, name.path).includes(path);
  return Boolean(name.isValue) || (isPath && !name.isConsequence);
}

/** Finds what records name among these files, and the folders that hold them. */
export class PathFinder {
  readonly #files: { has(path: string): boolean };
  readonly #isFolder: (path: string) => boolean;
  readonly #byName: () => Map<string, string[]>;

  constructor(files: Omit<Files, 'get'>) {
    this.#files = files;
    this.#byName = once(() => groupBy(files.keys(), nameOf));
    this.#isFolder = folderTest(files);
  }

  has(path: string): boolean {
    return this.#files.has(path) || this.#isFolder(path);
  }

  /** The topmost folder above the path that is not there, or else the path. */
  topmostMissing(path: string): string {
    const folder = folderOf(path);
    return folder === '' || this.has(folder) ? path : this.topmostMissing(folder);
  }

  /** Several where the record gives only the end of a file's path, and that fits more than one. */
  candidates(from: string, written: string): string[] {
    const whole = readingsOf(from, written).find((path) => this.has(path));
    if (whole) return [whole];
    const ending = `/${written}`;
    return (
      this.#byName()
        .get(nameOf(written))
        ?.filter((path) => path.endsWith(ending)) ?? []
    );
  }

  find({ record, name }: Naming): string | undefined {
    return only(this.candidates(record.path, name.path));
  }
}
