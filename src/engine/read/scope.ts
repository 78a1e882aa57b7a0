import { unique } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import type { Notes } from '../../base/remedy.js';
import { type Discovery, discover } from '../../log/discovery/candidates.js';
import { isHandWritten, isInFolderOfOthers, isToolConfig, setupPaths } from '../../log/file-kinds.js';
import { foldersOfMovedLogs } from '../../log/identity.js';
import type { LogSet } from '../../log/model.js';
import { ignoreMatcher } from '../../repo/config/ignore.js';
import type { Settings } from '../../repo/config/settings.js';
import type { Tree } from '../../repo/tree.js';
import { readToolLogs, type ToolLogs } from './tool-logs.js';

/** Which files of a tree belong to logs, going by the config and by their names. */
export class Scope {
  /** The folders that the command or the config names. */
  readonly dirs: readonly string[] | undefined;
  readonly isIgnored: (path: string) => boolean;
  readonly #configured: readonly string[] | undefined;
  readonly #tools = new WeakMap<Tree, ToolLogs>();
  readonly #notes: Notes | undefined;

  constructor({ dirs, ignore, externalLogs }: Settings, given: readonly string[] = [], notes?: Notes) {
    this.#notes = notes;
    this.dirs = given.length ? given : dirs;
    this.#configured = dirs;
    const isListed = ignore.length ? ignoreMatcher(ignore) : () => false;
    // The folder of an external log is another repository's.
    const folders = Object.values(externalLogs).flatMap(({ path }) => path ?? []);
    this.isIgnored = folders.length
      ? (path) => folders.some((folder) => isWithin(path, folder)) || isListed(path)
      : isListed;
  }

  /** What the configs of other ADR tools say. Another tool's fault fails no check, and one in the past is not told. */
  toolsIn(tree: Tree): ToolLogs {
    const tools = this.#tools.get(tree) ?? readToolLogs(tree);
    this.#tools.set(tree, tools);
    if (tree.kind !== 'commit')
      this.#notes?.add(...tools.faults.map(({ message }) => `${message}, so it was not used`));
    return tools;
  }

  /** The folders that those name. Our own config overrules them. */
  declaredIn(tree: Tree): string[] {
    return this.dirs ? [] : unique(this.toolsIn(tree).logs.map(({ folder }) => folder));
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
    return (
      candidates.some(({ path }) => path === records[0]?.path) ||
      setupPaths(tree).some((path) => isToolConfig(path) && !path.includes('/'))
    );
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
