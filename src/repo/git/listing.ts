import { once } from '../../base/collections.js';
import { foldersOf, hasLostBytes } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { isSetup } from '../../log/file-kinds.js';
import type { FileTree } from '../../log/model.js';
import type { RawChange } from './raw-diff.js';
import { splitOutput } from './run.js';

// A commit may have 100,000 files, and a check looks at only a few. Git's list of files is therefore kept unparsed, and
// every other version is stored as that list plus a few changes. This file never runs git.

/** The parts of a file list that every check needs. It is plain JSON, so it can be cached. */
interface ListingExtract {
  /**
   * The paths of documents, and non-UTF-8 paths, which a search of the raw list cannot find. `ids` has their blob ids.
   */
  paths: string[];
  ids: string[];
  /** The symbolic links and submodules. */
  opaque: string[];
  /** The config files of other ADR tools and of site generators, and site navigation files. */
  setups: string[];
}

/** The output of `ls-tree -r -z`, with the parts that were extracted from it. */
interface LsTreeOutput {
  all: Buffer;
  extract: ListingExtract;
}

const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
const idIn = (entry: string): string => entry.slice(entry.indexOf(' ', 7) + 1, entry.indexOf('\t'));
export const isRegular = (mode: string): boolean => mode.startsWith('10');

export function parseLsTree(all: Buffer): LsTreeOutput {
  const extract: ListingExtract = { paths: [], ids: [], opaque: [], setups: [] };
  for (const entry of splitOutput(all, '\0')) {
    const path = pathIn(entry);
    if (!isRegular(entry)) extract.opaque.push(path);
    if (isSetup(path)) extract.setups.push(path);
    if (!isDocument(path) && !hasLostBytes(path)) continue;
    extract.paths.push(path);
    extract.ids.push(idIn(entry));
  }
  return { all, extract };
}

/** Converts a path to one character per UTF-8 byte, so that string comparison matches git's sort order. */
const asBytes = (path: string): string => (/[^\0-\x7f]/.test(path) ? Buffer.from(path).toString('latin1') : path);

/**
 * Yields the entries of the sorted list, starting at the first whose path is at or after `path` (a binary search). Both
 * arguments have one character per byte.
 */
function* entriesFrom(list: string, path: string): Generator<string> {
  let [low, high] = [0, list.length];
  while (low < high) {
    const start = list.lastIndexOf('\0', ((low + high) >> 1) - 1) + 1;
    const end = list.indexOf('\0', start);
    if (list.slice(list.indexOf('\t', start) + 1, end) < path) low = end + 1;
    else high = start;
  }
  for (let end = list.indexOf('\0', low); end > 0; low = end + 1, end = list.indexOf('\0', low))
    yield list.slice(low, end);
}

function idAt(list: string, path: string): string | undefined {
  const [entry = ''] = entriesFrom(list, path);
  return entry && pathIn(entry) === path ? idIn(entry) : undefined;
}

function hasFileIn(list: string, folder: string, deleted: ReadonlySet<string>): boolean {
  for (const entry of entriesFrom(list, `${folder}/`))
    if (!deleted.has(pathIn(entry))) return pathIn(entry).startsWith(`${folder}/`);
  return false;
}

/** Returns the paths after the changes, sorted. A change with an empty id is a deletion. */
function withChanges(paths: readonly string[], changes: ReadonlyMap<string, string>): readonly string[] {
  if (!changes.size) return paths;
  const written = [...changes].flatMap(([path, id]) => (id ? path : []));
  return [...paths.filter((path) => !changes.has(path)), ...written].sort();
}

/** Returns a function that builds the file listing of the commit with some changes applied. */
export function listingsFrom(printed: LsTreeOutput): (changes: readonly RawChange[]) => FileTree {
  const { paths, ids, opaque, setups } = printed.extract;
  const kept = new Map<string, string | undefined>();
  for (let at = 0; at < paths.length; at++) kept.set(paths[at] as string, ids[at]);
  const list = once(() => printed.all.toString('latin1'));
  const everything = once(() => splitOutput(printed.all, '\0').map(pathIn));
  return (changes) => {
    const changed = new Map(changes.map(({ path, after }) => [path, after]));
    const all = once(() => withChanges(everything(), changed));
    const written = once(() => foldersOf(changes.flatMap(({ path, after }) => (after ? path : []))));
    const deleted = once(() => new Set(changes.flatMap(({ path, after }) => (after ? [] : asBytes(path)))));
    const get = (path: string): string | undefined =>
      changed.has(path) ? changed.get(path) || undefined : (kept.get(path) ?? idAt(list(), asBytes(path)));
    return {
      files: {
        get,
        has: (path) => get(path) !== undefined,
        keys: () => all().values(),
        hasFolder: (path) => written().has(path) || hasFileIn(list(), asBytes(path), deleted()),
      },
      documents: once(() => withChanges(paths, changed)),
      setups: () => withChanges(setups, changed),
      opaque: new Set([
        ...opaque.filter((path) => !changed.has(path)),
        ...changes.flatMap(({ path, isOpaque }) => (isOpaque ? path : [])),
      ]),
      derived: { from: printed, changed: [...changed.keys()] },
    };
  };
}
