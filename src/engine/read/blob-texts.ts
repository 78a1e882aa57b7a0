import { decode } from '../../base/encoding.js';
import { LIMITS } from '../../base/limits.js';
import type { Tree } from '../../repo/tree.js';

/**
 * The text of each file, where what is learnt from it may be cached under git's id. A binary has an empty one. A file
 * has none if it is unstaged, cannot be read, or is under a filter, which may keep another text on disk.
 */
export function* blobTexts(tree: Tree, paths: readonly string[]): Generator<[path: string, text: string | undefined]> {
  for (const { path, content, id, isFiltered } of paths.length ? tree.read(paths, LIMITS.recordBytes) : [])
    yield [path, id && Buffer.isBuffer(content) && !isFiltered?.(path) ? (decode(content)?.text ?? '') : undefined];
}
