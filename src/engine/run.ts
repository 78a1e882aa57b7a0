import { needsGit, needsWorkTree } from '../base/errors.js';
import type { Notes } from '../base/remedy.js';
import type { ExternalLog, LogSet } from '../log/model.js';
import type { ExternalSource, Settings } from '../repo/config/settings.js';
import type { Checkout, ExternalRepo, History, Repo, Waiter } from '../repo/repo.js';
import type { Tree } from '../repo/tree.js';
import type { FactReader, ReadingHost } from './read/fact-reader.js';
import type { Scope } from './read/scope.js';

/** The callbacks through which a front end follows a run's progress and can stop it. */
export interface Host extends Waiter, ReadingHost {
  /** Called just before something is written. It may throw to stop the run. */
  checkpoint(): Promise<void>;
}

/** The state that the use cases of one command share. */
export interface Run {
  repo: Repo;
  settings: Settings;
  scope: Scope;
  facts: FactReader;
  /** Caches the logs of each tree that was read, until the tree is garbage-collected. */
  logsByTree: WeakMap<Tree, LogSet>;
  /** Notes for the user, such as which files could not be read or compared. */
  notes: Notes;
  host: Host | undefined;
  /** The external logs that the config names, and the git submodules. */
  externals(): readonly External[];
}

/** An external log, which can be opened and read as a repository of its own. */
export interface External extends ExternalLog {
  source: ExternalSource;
  /** False for a submodule that the config does not name. */
  isConfigured: boolean;
  /** True once `logs()` has been called. */
  isRead(): boolean;
  /** Returns undefined if this clone does not have the log. Unlike `logs()`, it adds no note about that. */
  open(): (ExternalRepo & { run: Run; version(): { tree: Tree; logs: LogSet } }) | undefined;
}

export function requireHistory({ history, root }: Repo, purpose: string): History {
  if (!history) throw needsGit(purpose, root);
  return history;
}

export function requireGit(repo: Repo, purpose: string): { history: History; checkout: Checkout } {
  const history = requireHistory(repo, purpose);
  if (!repo.checkout) throw needsWorkTree(purpose, repo.root);
  return { history, checkout: repo.checkout };
}

export function refuseBare(repo: Repo, purpose: string): void {
  if (repo.history) requireGit(repo, purpose);
}
