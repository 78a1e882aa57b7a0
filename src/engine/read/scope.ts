import { unique } from '../../base/collections.js';
import { isWithin } from '../../base/paths.js';
import type { Notes } from '../../base/remedy.js';
import { type Discovery, discover } from '../../log/discovery/candidates.js';
import { isHandWritten, isSkippedForCitations, isToolConfig, setupPaths } from '../../log/file-kinds.js';
import { foldersOfMovedLogs } from '../../log/identity.js';
import type { LogSet } from '../../log/model.js';
import { ignoreMatcher } from '../../repo/config/ignore.js';
import type { Settings } from '../../repo/config/settings.js';
import type { Tree } from '../../repo/tree.js';
import { readToolLogs, type ToolLogs } from './tool-logs.js';

/** Decides which files of a tree belong to logs, from the config and the file names. */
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
    // An external log's folder belongs to another repository, so ignore it too.
    const folders = Object.values(externalLogs).flatMap(({ path }) => path ?? []);
    this.isIgnored = folders.length
      ? (path) => folders.some((folder) => isWithin(path, folder)) || isListed(path)
      : isListed;
  }

  /**
   * Reads the configs of other ADR tools. A broken one fails no check: it gives a note, or
   * nothing if the tree is a commit.
   */
  toolsIn(tree: Tree): ToolLogs {
    const tools = this.#tools.get(tree) ?? readToolLogs(tree);
    this.#tools.set(tree, tools);
    if (tree.kind !== 'commit')
      this.#notes?.add(...tools.faults.map(({ message }) => `${message}, so it was not used`));
    return tools;
  }

  /** The log folders that other tools' configs name. Empty if `dirs` is set, which overrides them. */
  declaredIn(tree: Tree): string[] {
    return this.dirs ? [] : unique(this.toolsIn(tree).logs.map(({ folder }) => folder));
  }

  /**
   * Finds the files of the tree's logs. The logs of `other`, another version of the tree,
   * count too, even if they moved.
   */
  discover(tree: Tree, other?: LogSet): Discovery {
    const moved = other ? foldersOfMovedLogs(tree.list(), other) : [];
    const known = this.dirs ? [] : [...this.declaredIn(tree), ...moved];
    const strayed = other?.roots.filter((root) => !this.dirs?.some((dir) => isWithin(root, dir))) ?? [];
    const bounds = { dirs: this.dirs && [...this.dirs, ...strayed, ...moved], known, isIgnored: this.isIgnored };
    return discover(tree.list(), bounds);
  }

  /** True if a command that is given no folder would find these records. */
  findsUnaided({ tree, records }: LogSet): boolean {
    const { candidates } = discover(tree, { dirs: this.#configured });
    return (
      candidates.some(({ path }) => path === records[0]?.path) ||
      setupPaths(tree).some((path) => isToolConfig(path) && !path.includes('/'))
    );
  }

  /** True if the file is checked against the records: it is hand-written and not ignored. */
  isOwnFile(path: string): boolean {
    return isHandWritten(path) && !this.isIgnored(path);
  }

  /**
   * True unless the file is ignored, vendored or a fixture: those cite other projects' records. A folder in `dirs`
   * never counts as vendored or a fixture, wherever it is.
   */
  isCitingFile(path: string): boolean {
    const named = this.dirs?.find((dir) => isWithin(path, dir)) ?? '';
    return !this.isIgnored(path) && !isSkippedForCitations(path.slice(named.length));
  }
}
