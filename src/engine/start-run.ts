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
  /** They take the place of the `dirs` setting. */
  dirs?: readonly string[];
  host?: Host;
  /** A config that cannot be read gives a note and the defaults. A server that stopped could never be sent the fix. */
  survivesConfig?: boolean;
  /** The config's `extends` is not followed. A fetch may be what mends the config that it names. */
  extendsNothing?: boolean;
}

/** `dirs` are relative to the root. */
export function startRun(repo: Repo, { dirs, host, survivesConfig, extendsNothing }: RunOptions = {}): Run {
  const notes = new Notes();
  const read = extendsNothing ? ownSettings(repo, repo.workTree()) : trySettings(repo, repo.workTree(), notes);
  if (read instanceof UserError && !survivesConfig) throw read;
  if (read instanceof UserError) notes.add(`the default settings were used, since ${read.message}`);
  const settings = read instanceof UserError ? DEFAULT_SETTINGS : read;
  const facts = new FactReader(repo.caches.facts, host);
  const scope = new Scope(settings, dirs, notes);
  const run = { repo, settings, scope, facts, logsByTree: new WeakMap(), notes, host };
  return { ...run, externals: once(() => externalsOf(run)) };
}
