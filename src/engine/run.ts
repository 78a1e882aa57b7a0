import { needsGit, needsWorkTree, UserError } from '../base/errors.js';
import { Notes } from '../base/remedy.js';
import type { LogSet } from '../log/model.js';
import { trySettings } from '../repo/config/load.js';
import { DEFAULT_SETTINGS, type Settings } from '../repo/config/settings.js';
import type { Checkout, History, Repo, Waiter } from '../repo/repo.js';
import type { Tree } from '../repo/tree.js';
import { FactReader, type ReadingHost } from './read/fact-reader.js';
import { Scope } from './read/scope.js';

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
}

export interface RunOptions {
  /** They take the place of the `dirs` setting. */
  dirs?: readonly string[];
  host?: Host;
  /** A config that cannot be read gives a note and the defaults. A server that stopped could never be sent the fix. */
  survivesConfig?: boolean;
}

/** `dirs` are relative to the root. */
export function startRun(repo: Repo, { dirs, host, survivesConfig }: RunOptions = {}): Run {
  const notes = new Notes();
  const read = trySettings(repo.workTree());
  if (read instanceof UserError && !survivesConfig) throw read;
  if (read instanceof UserError) notes.add(`the default settings were used, since ${read.message}`);
  const settings = read instanceof UserError ? DEFAULT_SETTINGS : read;
  const facts = new FactReader(repo.caches.facts, host);
  const scope = new Scope(settings, dirs, notes);
  return { repo, settings, scope, facts, logsByTree: new WeakMap(), notes, host };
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
