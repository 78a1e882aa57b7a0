import type { FileChange } from '../edit/file-change.js';
import type { CommitDiff } from '../log/related/commit-facts.js';
import type { MoveDestination } from '../rules/drift.js';
import type { Diagram, Drawing } from '../site/body/diagrams.js';
import type { Caches } from './caches.js';
import type { ExternalSource } from './config/settings.js';
import type { Copy, RemoteLogSource } from './external/copies.js';
import type { Exposure } from './git/exposure.js';
import type { NamedCommit } from './git/refs.js';
import type { Tree, WorkTree } from './tree.js';
import type { Watch } from './watch.js';

/** Queries about the commits of a repository. None needs a work tree. */
export interface History {
  tree(commit: string): Tree;
  /**
   * Returns the commit id of a revision. Undefined if this clone does not know it, or it does not point to a commit.
   */
  findCommit(revision: string): string | undefined;
  hasObject(revision: string): boolean;
  /** Returns the best common ancestor of `commit` and a hypothetical merge of `others`, like `git merge-base`. */
  mergeBase(commit: string, others: readonly string[]): string | undefined;
  isShallow(): boolean;
  isPartial(): boolean;
  /** Returns the location of each remote, as `host/owner/name` in lower case. */
  hostedAt(): string[];
  /**
   * Returns the remotes' URLs, both as configured and after `insteadOf` rewriting, with `origin` first. A URL may
   * contain an access token.
   */
  remoteAddresses(): string[];
  /**
   * Returns the remote `origin` as `host/owner/name`, in its original case. Undefined if it is missing or a local
   * folder.
   */
  origin(): string | undefined;
  defaultBranch(configured: string | undefined): NamedCommit | undefined;
  /** Finds the default branch among the local branches, as is needed on a server. */
  ownDefaultBranch(configured?: string): NamedCommit | undefined;
  /** Returns the possible local names of the default branch, best first. */
  ownDefaultNames(): string[];
  /** Returns the commits at which the history of `tip` joins this repository's own branches and tags. */
  receivedAncestors(tip: string): string[];
  /** Returns the commits at which the history of `tip` joins commits that some remote already has. */
  publishedAncestors(tip: string, exceptRemote?: string): string[];
  /** Returns the messages of the commits that are reachable from `tips` but not from `base`. */
  messagesSince(base: string, tips: readonly string[]): string[];
  /** Lists the latest commits of HEAD that have exactly one parent. Git runs in the background. */
  commitsBehindHead(most: number): Promise<string[]>;
  /** Returns the message and changed paths of each commit. Undefined if this clone lacks their trees. */
  readCommits(ids: readonly string[]): (CommitDiff & { id: string; message: string })[] | undefined;
  pathsAt(commit: string, paths: readonly string[]): string[];
  pathsTouchedSince(base: string, tips: readonly string[], folders: readonly string[]): Set<string>;
  /** Lists the paths in `folder` that were added on other branches, by commits that are not reachable from `tips`. */
  pathsAddedElsewhere(tips: readonly string[], folder: string): string[];
  /**
   * Looks for another branch, even a deleted one, that had the file `draft` and replaced it with `final`. Returns the
   * merge base of that branch and `tips`.
   */
  forkFromRework(tips: readonly string[], draft: string, final: string): string | undefined;
  /** Lists the paths in `folder` on any local or remote-tracking branch. */
  pathsOnBranches(folder: string): string[];
  pathsEverCommitted(folder: string): string[];
  /** Maps each path that was deleted or moved in the history of `tips` to the last commit that did so, newest first. */
  deletions(tips: readonly string[]): Map<string, string>;
  /**
   * Like `deletions`, but only for one folder and the `latest` commits. Also returns the paths that those commits
   * added.
   */
  turnover(
    tips: readonly string[],
    folder: string,
    latest: number,
  ): { added: Set<string>; deleted: Map<string, string> };
  /**
   * Returns the renames that git detects between `commit` and `to`, keyed by old path. Without `to`, returns the
   * renames that `commit` itself made.
   */
  renames(commit: string, to?: Pick<Tree, 'kind' | 'commit'>): Map<string, MoveDestination>;
  /** Returns the contents of the file's most recent versions, including those under earlier names. */
  versionsOf(tips: readonly string[], path: string): Buffer[];
  /**
   * Searches every past version of each file (a key of `words`) for its words. Returns a function that tells whether a
   * file ever contained a word. It works only for the given words.
   */
  everHeld(
    tips: readonly string[],
    words: ReadonlyMap<string, readonly string[]>,
  ): (path: string, word: string) => boolean;
  /**
   * Lists the documents that were added to these folders, on any merged branch, oldest first. The uncommitted moves in
   * `now` come last.
   */
  arrivals(tips: readonly string[], folders: readonly string[], now: Pick<Tree, 'kind' | 'commit'>): Arrival[];
  /** Returns the path and all its earlier names. Undefined if this clone lacks the objects needed to find them. */
  formerNames(path: string, tips: readonly string[]): string[] | undefined;
}

/** A file that was added or renamed. */
export interface Arrival {
  path: string;
  /** The date of the commit, as YYYY-MM-DD. Absent if the change is not committed. */
  day?: string;
  /** The file's previous path, if it was moved and the move is certain. */
  from?: string;
}

/** A commit from before the hooks were installed. */
export interface EarlierCommit {
  commit: string;
  /** True if this is the `tip` that was asked about, or one of its ancestors. */
  isAncestor: boolean;
  /**
   * True if there is evidence that the commit is older than the hooks. False if it just cannot be shown to be newer.
   */
  isProven: boolean;
}

/** Queries about the work that is not committed yet. */
export interface Checkout {
  staged(): Tree;
  /**
   * Returns the parents of the next commit: HEAD, plus the commits of a merge or squash merge in progress. Empty before
   * the first commit.
   */
  nextParents(): string[];
  /** Returns the name of the current branch. Undefined if HEAD is detached. */
  branch(): string | undefined;
  /** Returns a commit that preserves the records that were still uncommitted when `init` installed the hooks. */
  uncommittedAtInstall(): string | undefined;
  /**
   * Returns the paths changed by the commits that were added to the history of `tips` since the hooks were installed.
   */
  committedSinceInstall(tips: readonly string[]): Set<string>;
  unstagedPaths(folders: readonly string[]): string[];
  /** Returns those of `paths` that the repository's ignore rules match. */
  ignored(paths: readonly string[]): Set<string>;
  /** Returns those of `paths` that have a git filter which may encrypt them. The files need not exist yet. */
  encrypted(paths: readonly string[]): Set<string>;
  /** Returns those of `paths` that `.gitattributes` marks as generated, vendored or binary. */
  markedAsGenerated(paths: readonly string[]): Set<string>;
  pathsInWorktrees(folder: string): string[];
  /**
   * Returns the commit that last changed each line of the work tree's file, with undefined for an uncommitted line. The
   * whole result is undefined if git cannot read the file's history.
   */
  blame(path: string): (string | undefined)[] | undefined;
  userName(): string;
}

/**
 * All of the engine's I/O. `history` is absent outside git. `checkout` is absent outside git and in a bare repository.
 */
export interface Repo {
  root: string;
  /** Returns the current work tree, without caching between calls. In a bare repository, returns the default branch. */
  workTree(): WorkTree;
  history?: History;
  checkout?: Checkout;
  /**
   * Returns commits, not reachable from `bases`, that show which problems in `tip` existed before the hooks were
   * installed.
   */
  commitsBeforeHooks?(tip: string, bases: readonly string[], isFirstPush: boolean): EarlierCommit[];
  caches: Caches;
  /** Returns the version of adr-guard. */
  version(): string;
  /** Opens an external log's repository. Undefined if it has not been fetched or checked out in this clone. */
  openExternal?(source: ExternalSource): ExternalRepo | undefined;
  /** Returns the details of the fetched copy of an external repository, such as its commit, without opening it. */
  copyOf?(source: RemoteLogSource): Copy | undefined;
  /** Fetches an external repository, which is the only use of the network. If it fails, the previous copy is kept. */
  fetchExternal?(source: RemoteLogSource, options: FetchOptions): Promise<Copy>;
  /** Stores the data that lets later commits skip the full check. Absent if nothing can be cached. */
  keepWatch?(watch: Watch): void;
  exposureOf(tree: Tree): Exposure;
  /**
   * Draws a diagram as SVG. This belongs to `Repo` because its time limit needs the clock. `withDark` also draws a
   * version for the dark theme, if that needs a separate drawing.
   */
  drawDiagram(diagram: Diagram, withDark: boolean): Promise<Drawing>;
  /** Converts a path that the user typed into a path relative to the root. */
  pathOf(typed: string): string;
  /**
   * Runs `work`, with all its reads and writes, while holding the clone's edit lock. A dry run writes nothing, so it
   * does not take the lock.
   */
  withEditLock<Result>(turn: { dryRun?: boolean; waiter?: Waiter }, work: Work<Result>): Promise<Result>;
}

/** The read-only repository of an external log: a fetched copy, a submodule, or a folder of this repository. */
export interface ExternalRepo {
  repo: Repo;
  /** The details of the fetched copy. Absent for a folder or a submodule. */
  copy?: Copy;
}

export interface FetchOptions {
  interrupt: AbortSignal | undefined;
  /** True if git may ask for a password in the terminal. */
  mayPrompt: boolean;
  progress(percent: number): void;
}

export type Write = (changes: readonly FileChange[], alsoIn?: readonly string[]) => void;

export type Work<Result> = (write: Write) => Promise<Result>;

export interface Waiter {
  interrupt: AbortSignal;
  /** Shows a note to the user immediately, whether or not the command later succeeds. */
  say(note: string): void;
}
