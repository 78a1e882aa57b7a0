import { decode } from '../../base/encoding.js';
import { LIMITS } from '../../base/limits.js';
import type { Tree } from '../../repo/tree.js';

/**
 * Yields each file's text if results for it may be cached under git's blob id. A binary file yields an
 * empty string. The text is undefined if the file is unstaged, unreadable, or under a git filter (the disk
 * may then have another text).
 */
export function* blobTexts(tree: Tree, paths: readonly string[]): Generator<[path: string, text: string | undefined]> {
  for (const { path, content, id, isFiltered } of paths.length ? tree.read(paths, LIMITS.recordBytes) : [])
    yield [path, id && Buffer.isBuffer(content) && !isFiltered?.(path) ? (decode(content)?.text ?? '') : undefined];
}
