import { once } from '../../base/collections.js';
import { foldersOf, hasLostBytes } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { isSetup } from '../../log/file-kinds.js';
import type { FileTree } from '../../log/model.js';
import type { RawChange } from './raw-diff.js';
import { splitOutput } from './run.js';

// A commit may have 100,000 files, of which a check looks at a few. So git's list stays as git printed it, and every other
// version is that list and a few changes. Nothing here asks git.

/** What every check needs of a list. It is plain JSON. */
interface Extract {
  /** The documents, and the paths that cannot be searched for, with their ids. */
  paths: string[];
  ids: string[];
  opaque: string[];
  setups: string[];
}

/** What `ls-tree -r -z` printed. */
export interface Printed {
  all: Buffer;
  extract: Extract;
}

const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
const idIn = (entry: string): string => entry.slice(entry.indexOf(' ', 7) + 1, entry.indexOf('\t'));
export const isRegular = (mode: string): boolean => mode.startsWith('10');

export function toPrinted(all: Buffer): Printed {
  const extract: Extract = { paths: [], ids: [], opaque: [], setups: [] };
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

/** One character for each byte, as git orders paths. */
const asBytes = (path: string): string => (/[^\0-\x7f]/.test(path) ? Buffer.from(path).toString('latin1') : path);

/** The entries of the list in its order, from the first whose path is not before this one. Both are as bytes. */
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

function holdsFileIn(list: string, folder: string, deleted: ReadonlySet<string>): boolean {
  for (const entry of entriesFrom(list, `${folder}/`))
    if (!deleted.has(pathIn(entry))) return pathIn(entry).startsWith(`${folder}/`);
  return false;
}

/** In order. */
function withChanges(paths: readonly string[], changes: ReadonlyMap<string, string>): readonly string[] {
  if (!changes.size) return paths;
  const written = [...changes].flatMap(([path, id]) => (id ? path : []));
  return [...paths.filter((path) => !changes.has(path)), ...written].sort();
}

/** Gives a function that makes the listing of the commit with these changes. */
export function listingsFrom(printed: Printed): (changes: readonly RawChange[]) => FileTree {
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
        hasFolder: (path) => written().has(path) || holdsFileIn(list(), asBytes(path), deleted()),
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
