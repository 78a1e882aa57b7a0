import { cleanPath, folderOf, isWithin, joinPath } from '../../base/paths.js';
import { type Discovery, discover } from '../../log/discovery/candidates.js';
import { isHandWritten, isInCopiedFolder, isInFolderOfOthers, setupPaths } from '../../log/file-kinds.js';
import { foldersOfMovedLogs } from '../../log/identity.js';
import type { LogSet } from '../../log/model.js';
import { ignoreMatcher } from '../../repo/config/ignore.js';
import type { Settings } from '../../repo/config/settings.js';
import { type Tree, textsIn } from '../../repo/tree.js';

/** Which files of a tree belong to logs, going by the config and by their names. */
export class Scope {
  /** The folders that the command or the config names. */
  readonly dirs: readonly string[] | undefined;
  readonly isIgnored: (path: string) => boolean;
  readonly #configured: readonly string[] | undefined;
  readonly #declared = new WeakMap<Tree, string[]>();

  constructor({ dirs, ignore }: Settings, given: readonly string[] = []) {
    this.dirs = given.length ? given : dirs;
    this.#configured = dirs;
    this.isIgnored = ignore.length ? ignoreMatcher(ignore) : () => false;
  }

  /** The folders that adr-tools' `.adr-dir` files name. The config overrules them. */
  declaredIn(tree: Tree): string[] {
    const declared = this.#declared.get(tree) ?? (this.dirs ? [] : declaredFolders(tree));
    this.#declared.set(tree, declared);
    return declared;
  }

  /** `other` is another version of the tree. Its logs are logs here too, even if they have moved. */
  discover(tree: Tree, other?: LogSet): Discovery {
    const moved = other ? foldersOfMovedLogs(tree.list(), other) : [];
    const known = this.dirs ? [] : [...this.declaredIn(tree), ...moved];
    const strayed = other?.roots.filter((root) => !this.dirs?.some((dir) => isWithin(root, dir))) ?? [];
    const bounds = { dirs: this.dirs && [...this.dirs, ...strayed, ...moved], known, isIgnored: this.isIgnored };
    return discover(tree.list(), bounds);
  }

  /** Whether a command that is given no folder would find these records. */
  findsUnaided({ tree, records }: LogSet): boolean {
    const { candidates } = discover(tree, { dirs: this.#configured });
    return candidates.some(({ path }) => path === records[0]?.path) || tree.files.has('.adr-dir');
  }

  /** Whether a file is held against the records. */
  isOwnFile(path: string): boolean {
    return isHandWritten(path) && !this.isIgnored(path);
  }

  /** Vendored code and fixtures cite their own projects' records. A folder that is named as a log is neither, wherever it lies. */
  isCitingFile(path: string): boolean {
    const named = this.dirs?.find((dir) => isWithin(path, dir)) ?? '';
    return !this.isIgnored(path) && !isInFolderOfOthers(path.slice(named.length));
  }
}

function declaredFolders(tree: Tree): string[] {
  const { opaque } = tree.list();
  const pointers = setupPaths(tree.list()).filter(
    (path) => path.endsWith('.adr-dir') && !opaque.has(path) && !isInCopiedFolder(path),
  );
  return [...textsIn(tree, pointers)].flatMap(([path, text]) =>
    text.trim() ? cleanPath(joinPath(folderOf(path), text.trim())) : [],
  );
}
