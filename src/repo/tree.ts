import { decode } from '../base/encoding.js';
import type { TextFile } from '../edit/file-change.js';
import type { FileTree } from '../log/model.js';

/**
 * The result of reading a file. `absent` means that it does not exist, or that a partial clone has not fetched its
 * blob.
 */
export type Content = Buffer | 'oversized' | 'absent' | { unreadable: string };

export interface FileContent {
  path: string;
  content: Content;
  /** The blob id from the listing. Present only if `content` is exactly that blob. */
  id?: string;
  /** True if the file has a git clean filter, so `content` may be the filter's output and not the real text. */
  isFiltered?: (path: string) => boolean;
}

/** One version of the repository. Its files are not listed until that is needed. */
export interface Tree {
  kind: 'work tree' | 'staged' | 'commit';
  commit?: string;
  list(): FileTree;
  /** Returns the folders on disk that could not be opened. Their files may be missing from `list`. */
  unlisted?(): readonly { path: string; cause: string }[];
  /** Starts the slow part of `list` in the background, so that the caller can do other work meanwhile. */
  listAhead?(): Promise<void>;
  /** Reads the files. A blob larger than `mostBytes` is not read, and is returned as `oversized`. */
  read(paths: readonly string[], mostBytes?: number): Iterable<FileContent>;
  /**
   * Reads one file, following symbolic links. In a work tree, `file` and `pathsIn` need no listing, and also see the
   * files that git ignores.
   */
  file(path: string): Content;
  pathsIn(folder: string): string[];
  /** Finds the files that may contain any of these words, ignoring case. */
  search(words: readonly string[]): { paths: string[]; isComplete: boolean };
}

/**
 * Whether and how a file exists. `sparse` (outside a sparse checkout) and `deleted` files are tracked but not on disk.
 */
export type Presence = 'on disk' | 'sparse' | 'deleted' | 'absent';

/** The tree that an edit starts from. `open` and `encode` throw a `UserError` if the file cannot be edited. */
export interface WorkTree extends Tree {
  presenceOf(path: string): Presence;
  open(path: string): TextFile;
  /** Encodes `text` like the file that was `opened`, so that git reads the bytes back as this text. */
  encode(path: string, text: string, opened: TextFile | undefined): Buffer;
}

/** Yields the decoded text of each file. Skips files that are missing, too large or not text. */
export function* textsIn(
  tree: Tree,
  paths: readonly string[],
  mostBytes?: number,
): Generator<[path: string, text: string]> {
  for (const { path, content } of tree.read(paths, mostBytes)) {
    const text =
      Buffer.isBuffer(content) && content.length <= (mostBytes ?? Infinity) ? decode(content)?.text : undefined;
    if (text !== undefined) yield [path, text];
  }
}

export function textIn(tree: Tree, path: string): string {
  return textsOf(tree, [{ path }]).get(path) ?? '';
}

export function textsOf(tree: Tree, files: readonly { path: string }[]): Map<string, string> {
  const paths = files.map(({ path }) => path);
  return new Map(textsIn(tree, paths));
}
