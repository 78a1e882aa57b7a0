import { repositoryKey } from '../../base/addresses.js';
import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { isWithin, nameOf } from '../../base/paths.js';
import type { DecisionRecord } from '../../log/model.js';
import type { Tree } from '../../repo/tree.js';
import type { External, Run } from '../run.js';
import { withCrossings } from './crossings.js';
import { howToGet, sourcesOf } from './externals.js';
import { readWorkTree, requireAnyRecords, type Version } from './versions.js';

// Reads our logs together with the external ones, for the queries in `ask/`.

export const externalRecords = (externals: readonly External[]): DecisionRecord[] =>
  externals.flatMap((external) => external.logs()?.records ?? []);

/** Like `readLogs`, but all of the records may be external. The result includes our relations with external records. */
export async function readAllLogs(run: Run, tree?: Tree): Promise<Version> {
  const version = await readWorkTree(run, tree);
  requireAnyRecords(run, version);
  return run.externals().length ? withCrossings(version) : version;
}

/** The addresses that identify this repository: its root folder and its remotes. */
export function ownAddresses({ repo }: Run): string[] {
  const own = repositoryKey(repo.root);
  return [own, ...(repo.history?.remoteAddresses() ?? []).map((address) => repositoryKey(address, own))];
}

/** The external logs of the other repository, according to its own config and submodules. */
export function sourcesIn(external: External): ReturnType<typeof sourcesOf> {
  const run = external.open()?.run;
  return run ? sourcesOf(run.repo, run.settings, () => external.addresses()[0] ?? '') : [];
}

/**
 * The external logs whose decisions apply here. Leaves out a repository that itself follows our log, unless it has
 * `enforce`: its decisions are about its own code.
 */
export function followedLogs(run: Run): External[] {
  const own = run.externals().length ? ownAddresses(run) : [];
  const followsUs = (external: External): boolean =>
    sourcesIn(external).some(({ addresses }) => addresses().some((address) => own.includes(address)));
  return run.externals().filter((external) => external.enforce || !followsUs(external));
}

/** Splits the command's `dirs` into the external logs that they name and the remaining folders. */
export function externalsNamed(run: Run, dirs: readonly string[]): { externals: External[]; dirs: string[] } {
  const { files } = run.externals().length && dirs.length ? run.repo.workTree().list() : { files: new Map() };
  const isOwnFolder = (dir: string): boolean => [...files.keys()].some((path) => path.startsWith(`${dir}/`));
  const meant = (dir: string): External | undefined =>
    run
      .externals()
      .find(
        ({ name, folder }) => (folder ? isWithin(dir, folder) : false) || (nameOf(dir) === name && !isOwnFolder(dir)),
      );
  return { externals: unique(dirs.flatMap((dir) => meant(dir) ?? [])), dirs: dirs.filter((dir) => !meant(dir)) };
}

/** Opens the external log. Throws if this clone does not have it. */
export function requireExternal(external: External): NonNullable<ReturnType<External['open']>> {
  const opened = external.open();
  if (!opened) throw new UserError(`this clone does not have the external log ${external.name}`, howToGet(external));
  return opened;
}
