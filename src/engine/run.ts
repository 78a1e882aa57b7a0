import { needsGit } from '../base/errors.js';
import { Notes } from '../base/remedy.js';
import type { LogSet } from '../log/model.js';
import { loadSettings } from '../repo/config/load.js';
import type { Settings } from '../repo/config/settings.js';
import { FactCache } from '../repo/fact-cache.js';
import type { Checkout, History, Repo, Waiter } from '../repo/repo.js';
import type { Tree } from '../repo/tree.js';
import type { WatchList } from '../repo/watch.js';
import { FactReader, type OnProgress } from './read/fact-reader.js';
import { Scope } from './read/scope.js';

/** The front end's part in a run: hearing of it, and stopping it. */
export interface Host extends Waiter {
  progress: OnProgress;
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
  /** Stores what lets the next commits of code leave early. */
  keepWatch?: (list: WatchList) => void;
}

export interface RunOptions {
  /** They take the place of the `dirs` setting. */
  dirs?: readonly string[];
  host?: Host;
}

/** `dirs` are relative to the root. With no folder, the cache lasts for this run only. */
export function startRun(repo: Repo, { dirs, host }: RunOptions = {}, cacheFolder?: string): Run {
  const settings = loadSettings(repo.workTree());
  const facts = new FactReader(new FactCache(cacheFolder), host?.progress);
  const scope = new Scope(settings, dirs);
  return { repo, settings, scope, facts, logsByTree: new WeakMap(), notes: new Notes(), host };
}

export function requireGit(
  { history, checkout, root }: Repo,
  purpose: string,
): { history: History; checkout: Checkout } {
  if (!history || !checkout) throw needsGit(purpose, root);
  return { history, checkout };
}
