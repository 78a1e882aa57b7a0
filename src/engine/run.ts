import { needsGit, needsWorkTree } from '../base/errors.js';
import type { Notes } from '../base/remedy.js';
import type { ExternalLog, LogSet } from '../log/model.js';
import type { ExternalSource, Settings } from '../repo/config/settings.js';
import type { Checkout, ExternalRepo, History, Repo, Waiter } from '../repo/repo.js';
import type { Tree } from '../repo/tree.js';
import type { FactReader, ReadingHost } from './read/fact-reader.js';
import type { Scope } from './read/scope.js';

/** The front end's part in a run: hearing of it, and stopping it. */
export interface Host extends Waiter, ReadingHost {
  /** The last moment to stop before something is written. */
  checkpoint(): Promise<void>;
}

/** What the use cases of one command share. */
export interface Run {
  repo: Repo;
  settings: Settings;
  scope: Scope;
  facts: FactReader;
  /** The logs of each tree that was read, for as long as someone holds the tree. */
  logsByTree: WeakMap<Tree, LogSet>;
  /** What could not be read or compared. */
  notes: Notes;
  host: Host | undefined;
  /** Those that the config names, and the submodules. */
  externals(): readonly External[];
}

/** An external log, with what it takes to read it as a repository of its own. */
export interface External extends ExternalLog {
  source: ExternalSource;
  /** False for a submodule that the config does not name. */
  isConfigured: boolean;
  /** Its records have been asked for. */
  isRead(): boolean;
  /** Undefined while this clone does not have it. It says nothing of that, and `logs` does. */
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
