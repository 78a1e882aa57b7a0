import type { FileChange } from '../edit/file-change.js';
import type { CommitDiff } from '../log/related/commit-facts.js';
import type { Move } from '../rules/drift.js';
import type { Diagram, Drawing } from '../site/body/diagrams.js';
import type { Caches } from './caches.js';
import type { ExternalSource } from './config/settings.js';
import type { Copy, Source } from './external/copies.js';
import type { Exposure } from './git/exposure.js';
import type { NamedCommit } from './git/refs.js';
import type { Tree, WorkTree } from './tree.js';
import type { Watch } from './watch.js';

/** What the commits say. It needs no work tree. */
export interface History {
  tree(commit: string): Tree;
  /** Undefined when the revision is unknown here, or leads to no commit. */
  findCommit(revision: string): string | undefined;
  hasObject(revision: string): boolean;
  /** The best common ancestor of `commit` and a merge of `others`. */
  mergeBase(commit: string, others: readonly string[]): string | undefined;
  isShallow(): boolean;
  isPartial(): boolean;
  /** Each remote, as `host/owner/name` in lower case. */
  hostedAt(): string[];
  /** As written and as `insteadOf` rewrites them, with that of `origin` first. One may hold a token. */
  remoteAddresses(): string[];
  /** The remote of that name in its own letter case, unless it is a folder. */
  origin(): string | undefined;
  defaultBranch(configured: string | undefined): NamedCommit | undefined;
  /** Among this repository's own branches, as a server sees it. */
  ownDefaultBranch(configured?: string): NamedCommit | undefined;
  /** The names that it may have, best first. */
  ownDefaultNames(): string[];
  /** Where the history of `tip` meets this repository's own branches and tags. */
  receivedAncestors(tip: string): string[];
  /** Where the history of `tip` meets commits that some remote already has. */
  publishedAncestors(tip: string, exceptRemote?: string): string[];
  /** The messages of the commits that lead to `tips` and not to `base`. */
  messagesSince(base: string, tips: readonly string[]): string[];
  /** The latest of those that have one parent. Git works on this while the caller goes on. */
  commitsBehindHead(most: number): Promise<string[]>;
  /** Undefined where this clone lacks their trees. */
  readCommits(ids: readonly string[]): (CommitDiff & { id: string; message: string })[] | undefined;
  pathsAt(commit: string, paths: readonly string[]): string[];
  pathsTouchedSince(base: string, tips: readonly string[], folders: readonly string[]): Set<string>;
  /** Added by the commits of other branches, which these tips do not lead to. */
  pathsAddedElsewhere(tips: readonly string[], folder: string): string[];
  /** Where these tips part from a branch, even a deleted one, that had the file `draft` and then wrote `final` in its place. */
  forkFromRework(tips: readonly string[], draft: string, final: string): string | undefined;
  /** On any local or remote-tracking branch. */
  pathsOnBranches(folder: string): string[];
  pathsEverCommitted(folder: string): string[];
  /** Each path that the way to these commits has deleted or moved, with the last commit that did. Newest first. */
  deletions(tips: readonly string[]): Map<string, string>;
  /** The same for one folder and the latest commits, with the paths that those have added. */
  turnover(
    tips: readonly string[],
    folder: string,
    latest: number,
  ): { added: Set<string>; deleted: Map<string, string> };
  /** The files that git sees as renamed, by their old paths: from the commit to the tree, or without one, in the commit. */
  renames(commit: string, to?: Pick<Tree, 'kind' | 'commit'>): Map<string, Move>;
  /** The latest contents that the file has had, also under earlier names. */
  versionsOf(tips: readonly string[], path: string): Buffer[];
  /** Searches every version of these files for their words. Gives a test that answers for those words only. */
  everHeld(
    tips: readonly string[],
    words: ReadonlyMap<string, readonly string[]>,
  ): (path: string, word: string) => boolean;
  /** The documents that commits on any merged branch added to these folders, oldest first. Last come those that `now` adds. */
  arrivals(tips: readonly string[], folders: readonly string[], now: Pick<Tree, 'kind' | 'commit'>): Arrival[];
  /** Undefined where this clone lacks what it takes to tell. */
  formerNames(path: string, tips: readonly string[]): string[] | undefined;
}

/** A file that was added, or that got a new name. */
export interface Arrival {
  path: string;
  /** As year-month-day. Absent if it is not committed. */
  day?: string;
  /** Its name until then, if the move is proven. */
  from?: string;
}

/** A commit from before the hooks were installed. */
export interface EarlierCommit {
  commit: string;
  /** Of the commit that was asked about. */
  isAncestor: boolean;
  /** False if it only cannot be shown to be newer. */
  isProven: boolean;
}

/** What git knows about the work that is not committed yet. */
export interface Checkout {
  staged(): Tree;
  /** HEAD, and the other side of a merge in progress, also of a squash. Empty before the first commit. */
  nextParents(): string[];
  /** Undefined while HEAD is detached. */
  branch(): string | undefined;
  /** A commit of the records that were not committed yet when `init` installed the hooks. */
  uncommittedAtInstall(): string | undefined;
  /** The paths that the commits on the way to `tips` have changed since then. */
  committedSinceInstall(tips: readonly string[]): Set<string>;
  unstagedPaths(folders: readonly string[]): string[];
  /** Those of these paths that the repository tells git to ignore. */
  ignored(paths: readonly string[]): Set<string>;
  /** Those that git puts through a filter which may encrypt them. They need not exist yet. */
  encrypted(paths: readonly string[]): Set<string>;
  /** Those that `.gitattributes` calls generated or vendored. */
  markedAsCopies(paths: readonly string[]): Set<string>;
  pathsInWorktrees(folder: string): string[];
  /** The commit that last wrote each line of the work tree's file, from line 1. Undefined for a line that none has yet, and for a file whose history git lacks. */
  blame(path: string): (string | undefined)[] | undefined;
  userName(): string;
}

/** All of the engine's I/O. Outside git it has no history, and there and in a bare repository no checkout. */
export interface Repo {
  root: string;
  /** As it is now: each call looks afresh. In a bare repository, the default branch. */
  workTree(): WorkTree;
  history?: History;
  checkout?: Checkout;
  /** The commits, beyond those that `bases` lead to, that show which faults of `tip` are older than the hooks. */
  commitsBeforeHooks?(tip: string, bases: readonly string[], isFirstPush: boolean): EarlierCommit[];
  caches: Caches;
  /** That of this program. */
  version(): string;
  /** Undefined while this clone does not have it. */
  openExternal?(source: ExternalSource): ExternalRepo | undefined;
  /** Which commit of it this clone has, without opening that. */
  copyOf?(source: Source): Copy | undefined;
  /** The only use of the network. Where it refuses, the earlier copy stays. */
  fetchExternal?(source: Source, options: FetchOptions): Promise<Copy>;
  /** Stores what lets the next commits leave early. Absent where nothing is stored. */
  keepWatch?(watch: Watch): void;
  exposureOf(tree: Tree): Exposure;
  /** It is here since it has a time limit. `withDark` also draws it for the dark theme, where that takes a second drawing. */
  drawDiagram(diagram: Diagram, withDark: boolean): Promise<Drawing>;
  /** A path as the user typed it, from the root. */
  pathOf(typed: string): string;
  /** Runs `work`, from its first read to its write, while no other edit of this clone does. A dry run writes nothing, so it waits for no one. */
  inTurn<Result>(turn: { dryRun?: boolean; waiter?: Waiter }, work: Work<Result>): Promise<Result>;
}

/** Another repository, or a folder of this one that stands for it. It is only read. */
export interface ExternalRepo {
  repo: Repo;
  /** Absent for a folder or a submodule. */
  copy?: Copy;
}

export interface FetchOptions {
  interrupt: AbortSignal | undefined;
  /** Git may ask for a password at the terminal. */
  mayPrompt: boolean;
  progress(percent: number): void;
}

export type Write = (changes: readonly FileChange[], alsoIn?: readonly string[]) => void;

export type Work<Result> = (write: Write) => Promise<Result>;

export interface Waiter {
  interrupt: AbortSignal;
  /** For what must be said at once, whatever becomes of the command. */
  say(note: string): void;
}
