import type { FileChange } from '../edit/file-change.js';
import type { NamedCommit } from './git/refs.js';
import type { Tree, WorkTree } from './tree.js';

/** What the commits say. It needs no work tree. */
export interface History {
  tree(commit: string): Tree;
  /** Undefined when the revision is unknown here, or leads to no commit. */
  findCommit(revision: string): string | undefined;
  hasObject(revision: string): boolean;
  mergeBase(commit: string, others: readonly string[]): string | undefined;
  isShallow(): boolean;
  defaultBranch(configured: string | undefined): NamedCommit | undefined;
  publishedAncestors(tip: string, exceptRemote?: string): string[];
  pathsAt(commit: string, paths: readonly string[]): string[];
  pathsTouchedSince(base: string, tips: readonly string[], folders: readonly string[]): Set<string>;
  pathsOnBranches(folder: string): string[];
  pathsEverCommitted(folder: string): string[];
  formerNames(path: string, tips: readonly string[]): Promise<string[]>;
}

/** What git knows about the work that is not committed yet. */
export interface Checkout {
  staged(): Tree;
  nextParents(): string[];
  unstagedPaths(folders: readonly string[]): string[];
  pathsInWorktrees(folder: string): string[];
  blame(path: string): Promise<(string | undefined)[]>;
  userName(): Promise<string>;
}

/** All of the engine's I/O. Outside git it has no history and no checkout. */
export interface Repo {
  root: string;
  /** As it is now: each call looks afresh. */
  workTree(): WorkTree;
  history?: History;
  checkout?: Checkout;
  /** A path as the user typed it, from the root. */
  pathOf(typed: string): string;
  /** Runs `work`, from its first read to its write, while no other edit of this clone does. */
  inTurn<Result>(waiter: Waiter | undefined, work: (write: Write) => Promise<Result>): Promise<Result>;
}

export type Write = (changes: readonly FileChange[], alsoIn?: readonly string[]) => void;

export interface Waiter {
  interrupt: AbortSignal;
  /** For what must be said at once, whatever becomes of the command. */
  say(note: string): void;
}
