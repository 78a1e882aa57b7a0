import { decode } from '../base/encoding.js';
import type { TextFile } from '../edit/file-change.js';
import type { FileTree } from '../log/model.js';

/** `absent` is a file that is not there, or a blob that a partial clone has not fetched. */
export type Content = Buffer | 'oversized' | 'absent' | { unreadable: string };

export interface FileContent {
  path: string;
  content: Content;
  /** The listed id, where that is the content's own. */
  id?: string;
  /** Whether it is under a clean filter, and so may be what the filter made of the text. */
  isFiltered?: (path: string) => boolean;
}

/** One version of the repository. Nothing is listed until it is asked for. */
export interface Tree {
  kind: 'work tree' | 'staged' | 'commit';
  commit?: string;
  list(): FileTree;
  /** The folders on disk that could not be opened, so that `list` may lack files in them. */
  unlisted?(): readonly { path: string; cause: string }[];
  /** Starts what takes `list` longest, for a caller that has other work meanwhile. */
  listAhead?(): Promise<void>;
  /** A blob of more than `mostBytes` is `oversized`, and is not read. */
  read(paths: readonly string[], mostBytes?: number): Iterable<FileContent>;
  /** These two need no listing in a work tree, and there also see what git ignores. `file` follows a link. */
  file(path: string): Content;
  pathsIn(folder: string): string[];
  /** The files that may hold any of these words, in any case. */
  search(words: readonly string[]): { paths: string[]; isComplete: boolean };
}

/** `sparse` and `deleted` files are tracked by git, and are not on disk. */
export type Presence = 'on disk' | 'sparse' | 'deleted' | 'absent';

/** The tree that an edit starts from. `open` and `encode` refuse with the cause. */
export interface WorkTree extends Tree {
  presenceOf(path: string): Presence;
  open(path: string): TextFile;
  /** The bytes that git will read as this text, saved like the file that was `opened`. */
  encode(path: string, text: string, opened: TextFile | undefined): Buffer;
}

/** The text of each of these files that has any. */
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
