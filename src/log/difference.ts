import type { FileTree } from './model.js';

export interface Difference {
  /** The paths whose content is not known to be what it was. */
  written: readonly string[];
  gone: readonly string[];
}

function compare({ files }: FileTree, { files: before }: FileTree): Difference {
  const written: string[] = [];
  let kept = 0;
  for (const [path, id] of files) {
    const was = before.get(path);
    if (was !== undefined) kept++;
    if (!id || was !== id) written.push(path);
  }
  return { written, gone: kept === before.size ? [] : [...before.keys()].filter((path) => !files.has(path)) };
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
