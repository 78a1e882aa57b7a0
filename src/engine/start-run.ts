import { once } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { Notes } from '../base/remedy.js';
import { DEFAULT_SETTINGS } from '../repo/config/settings.js';
import type { Repo } from '../repo/repo.js';
import { externalsOf } from './read/externals.js';
import { FactReader } from './read/fact-reader.js';
import { Scope } from './read/scope.js';
import { ownSettings, trySettings } from './read/settings.js';
import type { Host, Run } from './run.js';

export interface RunOptions {
  /** Folders that override the `dirs` setting. */
  dirs?: readonly string[];
  host?: Host;
  /**
   * If the config cannot be read, add a note and use the defaults instead of throwing. A git server needs this, or it
   * would reject the push that fixes the config.
   */
  toleratesBadConfig?: boolean;
  /** Ignore the config's `extends`. `fetch` needs this, since it may be about to repair the extended config. */
  ignoresExtends?: boolean;
}

/** Reads the settings and creates the `Run`. Paths in `dirs` are relative to the repository root. */
export function startRun(repo: Repo, { dirs, host, toleratesBadConfig, ignoresExtends }: RunOptions = {}): Run {
  const notes = new Notes();
  const read = ignoresExtends ? ownSettings(repo, repo.workTree()) : trySettings(repo, repo.workTree(), notes);
  if (read instanceof UserError && !toleratesBadConfig) throw read;
  if (read instanceof UserError) notes.add(`the default settings were used, since ${read.message}`);
  const settings = read instanceof UserError ? DEFAULT_SETTINGS : read;
  const facts = new FactReader(repo.caches.facts, host);
  const scope = new Scope(settings, dirs, notes);
  const run = { repo, settings, scope, facts, logsByTree: new WeakMap(), notes, host };
  return { ...run, externals: once(() => externalsOf(run)) };
}
