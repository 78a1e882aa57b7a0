import { unique } from '../base/collections.js';
import type { FileTree } from './model.js';

interface Difference {
  /** The paths that were added or changed, or may have been because their content is not hashed. */
  written: readonly string[];
  gone: readonly string[];
}

function compare({ files, derived }: FileTree, { files: before, derived: other }: FileTree): Difference {
  const mayDiffer =
    derived && other && derived.from === other.from && unique([...derived.changed, ...other.changed]).sort();
  const [written, gone]: [string[], string[]] = [[], []];
  for (const path of mayDiffer || files.keys()) {
    const id = files.get(path);
    if (id === '' || (id && before.get(path) !== id)) written.push(path);
  }
  for (const path of mayDiffer || before.keys()) if (!files.has(path) && before.has(path)) gone.push(path);
  return { written, gone };
}

// Caches the last comparison of each tree. Several steps of a check need it, and a tree may have 100,000 files.
const lastComparisons = new WeakMap<FileTree, { earlier: FileTree; found: Difference }>();

export function difference(tree: FileTree, earlier: FileTree): Difference {
  const last = lastComparisons.get(tree);
  const found = last?.earlier === earlier ? last.found : compare(tree, earlier);
  lastComparisons.set(tree, { earlier, found });
  return found;
}

export function changedPaths(tree: FileTree, earlier: FileTree): string[] {
  const { written, gone } = difference(tree, earlier);
  return [...written, ...gone];
}
