import { compareText, once } from '../../base/collections.js';
import { hasLostBytes } from '../../base/paths.js';
import { isNotable } from '../../log/file-kinds.js';
import type { FileTree } from '../../log/model.js';
import type { RawChange } from './raw-diff.js';
import { splitOutput } from './run.js';

// A commit may have 100,000 files, of which a check looks at a few. So git's list stays as git printed it, and every other
// version is that list and a few changes. Nothing here asks git.

/** What `ls-tree -r -z` printed, and the entries of that which every check needs. */
export interface Printed {
  all: Buffer;
  notable: string;
}

const pathIn = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);
const idIn = (entry: string): string => entry.slice(entry.indexOf(' ', 7) + 1, entry.indexOf('\t'));
export const isRegular = (mode: string): boolean => mode.startsWith('10');

export function toPrinted(all: Buffer): Printed {
  const isKept = (entry: string): boolean => !isRegular(entry) || isNotable(pathIn(entry)) || hasLostBytes(entry);
  return { all, notable: splitOutput(all, '\0').filter(isKept).join('\0') };
}

function byPath(entries: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const entry of entries) files.set(pathIn(entry), idIn(entry));
  return files;
}

/** Git lists in the order of the paths' bytes. */
function search(all: Buffer, path: string): string | undefined {
  const wanted = Buffer.from(path);
  for (let [low, high] = [0, all.length]; low < high; ) {
    const start = all.lastIndexOf(0, Math.max(0, ((low + high) >> 1) - 1)) + 1;
    const end = all.indexOf(0, start);
    const order = wanted.compare(all, all.indexOf(9, start) + 1, end);
    if (!order) return idIn(all.toString('latin1', start, end));
    [low, high] = order < 0 ? [low, start] : [end + 1, high];
  }
  return undefined;
}

function withChanges(files: Map<string, string>, changes: readonly RawChange[]): Map<string, string> {
  if (!changes.length) return files;
  const changed = new Map(files);
  for (const { path, after } of changes) after ? changed.set(path, after) : changed.delete(path);
  return changes.every(({ path, after }) => !after || files.has(path))
    ? changed
    : new Map([...changed].sort(([a], [b]) => compareText(a, b)));
}

/** Gives a function that makes the listing of the commit with these changes. */
export function listingsFrom(printed: Printed): (changes: readonly RawChange[]) => FileTree {
  const entries = splitOutput(printed.notable, '\0');
  const kept = byPath(entries);
  const opaque = entries.filter((entry) => !isRegular(entry)).map(pathIn);
  const everything = once(() => byPath(splitOutput(printed.all, '\0')));
  return (changes) => {
    const changed = new Map(changes.map(({ path, after }) => [path, after]));
    const all = once(() => withChanges(everything(), changes));
    const get = (path: string): string | undefined =>
      changed.has(path) ? changed.get(path) || undefined : (kept.get(path) ?? search(printed.all, path));
    return {
      files: { get, has: (path) => get(path) !== undefined, keys: () => all().keys() },
      notable: withChanges(kept, changes),
      opaque: new Set([
        ...opaque.filter((path) => !changed.has(path)),
        ...changes.flatMap(({ path, isOpaque }) => (isOpaque ? path : [])),
      ]),
      derived: { from: printed, changed: [...changed.keys()] },
    };
  };
}
