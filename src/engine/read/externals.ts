import { repositoryKey } from '../../base/addresses.js';
import { once } from '../../base/collections.js';
import { decode } from '../../base/encoding.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { pastedPath } from '../../base/pasted-path.js';
import { cleanPath, isWithin, leavesRoot, nameOf } from '../../base/paths.js';
import { action, Notes, remedy, type TextOrRemedy } from '../../base/remedy.js';
import { DECISION_REPOSITORY_NAME } from '../../languages/en/name-words.js';
import { isLogName } from '../../languages/owners.js';
import type { ExternalLog, LogSet } from '../../log/model.js';
import { DEFAULT_SETTINGS, type ExternalSource, type Settings } from '../../repo/config/settings.js';
import type { ExternalRepo, Repo } from '../../repo/repo.js';
import type { External, Run } from '../run.js';
import { FactReader } from './fact-reader.js';
import { Scope } from './scope.js';
import { ownSettings } from './settings.js';
import { readVersionSync, type Version } from './versions.js';

// Opens the logs of other repositories. Each is opened only when its records are first needed.

const SUBMODULE_HEADER = /^\s*\[submodule\b/m;

/** The path and URL of each submodule in `.gitmodules`. */
function submodulesOf(repo: Repo): { path: string; url: string }[] {
  const content = repo.workTree().file('.gitmodules');
  const sections = ((Buffer.isBuffer(content) && decode(content)?.text) || '').split(SUBMODULE_HEADER).slice(1);
  return sections.flatMap((section) => {
    const [path, url = ''] = ['path', 'url'].map((key) =>
      new RegExp(`^\\s*${key}\\s*=\\s*"?([^"\\r\\n]*)`, 'm').exec(section)?.[1]?.trim(),
    );
    return path && cleanPath(path) && !leavesRoot(cleanPath(path)) ? { path: cleanPath(path), url } : [];
  });
}

/**
 * The external logs in a repository's config, and its submodules, which may contain a log. `base` returns the
 * repository's own address, to resolve relative URLs.
 */
export function sourcesOf(
  repo: Repo,
  { externalLogs }: Settings,
  base: () => string,
): Pick<External, 'name' | 'source' | 'isConfigured' | 'addresses'>[] {
  const submodules = submodulesOf(repo);
  const addressesOf = ({ url, path = '' }: ExternalSource): (() => string[]) =>
    once(() => {
      const written = url ?? submodules.find((one) => isWithin(path, one.path))?.url;
      return written
        ? [repositoryKey(written, written.startsWith('.') ? (url ? repositoryKey(repo.root) : base()) : '')]
        : [];
    });
  const configured = Object.entries(externalLogs).map(([name, source]) => ({ name, source, isConfigured: true }));
  const found = submodules
    .filter(
      ({ path }) => !configured.some(({ name, source }) => name === nameOf(path) || isWithin(source.path ?? '/', path)),
    )
    .map(({ path, url }) => ({
      name: [nameOf(path), nameOf(repositoryKey(url))].find(isLogName) ?? 'external',
      source: { path },
      isConfigured: false,
    }));
  return [...configured, ...found].map((one) => ({ ...one, addresses: addressesOf(one.source) }));
}

/**
 * Creates the `Run` for an external repository, using its own config. If that config is broken, uses the defaults,
 * since only that repository's team can fix it.
 */
function runIn(host: Run['host'], { repo }: ExternalRepo, source: ExternalSource): Run {
  const read = catchUserError(() => ownSettings(repo, repo.workTree()));
  const settings = read instanceof UserError ? DEFAULT_SETTINGS : read;
  const usual = new Scope(settings, source.dirs);
  // If no log is found inside a configured folder, the records may be directly in that folder.
  const hasRecordsAtRoot = !repo.history && !usual.dirs && !usual.discover(repo.workTree()).candidates.length;
  const scope = hasRecordsAtRoot ? new Scope(settings, ['']) : usual;
  const facts = new FactReader(repo.caches.facts, host);
  return { repo, settings, scope, facts, logsByTree: new WeakMap(), notes: new Notes(), host, externals: () => [] };
}

/**
 * Reads the repository's logs and marks them as external, so that their records are shown with the external log's name.
 */
function readAs(external: ExternalLog, run: Run): Version {
  const version = readVersionSync({ ...run, logsByTree: new WeakMap() }, run.repo.workTree());
  for (const log of version.logs.logs) log.external = external;
  run.facts.save();
  return version;
}

/** Tells the user how to get an external log that this clone does not have. */
export function howToGet({ source: { path } }: External): TextOrRemedy {
  if (path === undefined) return remedy`run ${action('fetch')}`;
  return `${path} is empty or missing; for a submodule, run \`git submodule update --init ${pastedPath(path)}\``;
}

export function absenceNote(external: External): TextOrRemedy {
  return remedy`the external log ${external.name} was not used, since this clone does not have it: ${howToGet(external)}`;
}

export function externalsOf({ repo, settings, notes, host }: Omit<Run, 'externals'>): External[] {
  const origin = (): string => repositoryKey(repo.history?.remoteAddresses()[0] ?? repo.root);
  return sourcesOf(repo, settings, origin).map((named): External => {
    const { name, source, isConfigured } = named;
    const open = once(() => {
      const opened = repo.openExternal?.(source);
      const run = once(() => runIn(host, opened as ExternalRepo, source));
      return (
        opened && {
          ...opened,
          get run() {
            return run();
          },
          version: once(() => readAs(external, run())),
        }
      );
    });
    // Until a submodule is checked out, only its name can show that it contains a log.
    const isExpected = (): boolean =>
      isConfigured ||
      ([source.path ?? '', ...named.addresses()].some((path) => DECISION_REPOSITORY_NAME.test(nameOf(path))) &&
        !open());
    let isRead = false;
    const logs = once((): LogSet | undefined => {
      isRead = true;
      const read = catchUserError(() => open()?.version().logs);
      if (read instanceof UserError) notes.add(`the external log ${name} was not used: ${read.message}`);
      else if (!read && isExpected()) notes.add(absenceNote(external));
      else if (read?.absent.length)
        notes.add(
          `${read.absent.length} of the records of ${name} are encrypted or not in this clone, and were left out`,
        );
      return read instanceof UserError || !(isConfigured || read?.records.length) ? undefined : read;
    });
    const external: External = {
      ...named,
      folder: source.path,
      ref: source.ref,
      enforce: source.enforce ?? false,
      open,
      logs,
      isExpected,
      isAtHand: () => open() !== undefined,
      isRead: () => isRead,
    };
    return external;
  });
}
