import { unique } from '../base/collections.js';
import type { FileTree } from './model.js';

export interface Difference {
  /** The paths whose content is not known to be what it was. */
  written: readonly string[];
  gone: readonly string[];
}

function compare({ files, derived }: FileTree, { files: before, derived: other }: FileTree): Difference {
  const suspects =
    derived && other && derived.from === other.from && unique([...derived.changed, ...other.changed]).sort();
  const [written, gone]: [string[], string[]] = [[], []];
  for (const path of suspects || files.keys()) {
    const id = files.get(path);
    if (id === '' || (id && before.get(path) !== id)) written.push(path);
  }
  for (const path of suspects || before.keys()) if (!files.has(path) && before.has(path)) gone.push(path);
  return { written, gone };
}

// Several steps of a check ask, and a tree may hold 100,000 files.
const known = new WeakMap<FileTree, { earlier: FileTree; found: Difference }>();

export function difference(tree: FileTree, earlier: FileTree): Difference {
  const last = known.get(tree);
  const found = last?.earlier === earlier ? last.found : compare(tree, earlier);
  known.set(tree, { earlier, found });
  return found;
}

export function changedPaths(tree: FileTree, earlier: FileTree): string[] {
  const { written, gone } = difference(tree, earlier);
  return [...written, ...gone];
}
