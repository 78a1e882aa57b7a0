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

// Our logs and the external ones together, as the questions see them.

export const externalRecords = (externals: readonly External[]): DecisionRecord[] =>
  externals.flatMap((external) => external.logs()?.records ?? []);

/** As `readLogs`, where the records may all be external. It has this repository's exceptions to them. */
export async function readAllLogs(run: Run, tree?: Tree): Promise<Version> {
  const version = await readWorkTree(run, tree);
  requireAnyRecords(run, version);
  return run.externals().length ? withCrossings(version) : version;
}

/** All that this repository is known as. */
export function ownAddresses({ repo }: Run): string[] {
  const own = repositoryKey(repo.root);
  return [own, ...(repo.history?.remoteAddresses() ?? []).map((address) => repositoryKey(address, own))];
}

/** The external logs that the other repository has, by its own config and submodules. */
export function sourcesIn(external: External): ReturnType<typeof sourcesOf> {
  const run = external.open()?.run;
  return run ? sourcesOf(run.repo, run.settings, () => external.addresses()[0] ?? '') : [];
}

/** A repository that follows our log has decisions for its own code, which do not hold here. */
export function followedLogs(run: Run): External[] {
  const own = run.externals().length ? ownAddresses(run) : [];
  const followsUs = (external: External): boolean =>
    sourcesIn(external).some(({ addresses }) => addresses().some((address) => own.includes(address)));
  return run.externals().filter((external) => external.enforce || !followsUs(external));
}

/** The external logs that the command's folders stand for, and the folders that are left. */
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

/** Refuses where this clone does not have it. */
export function requireExternal(external: External): NonNullable<ReturnType<External['open']>> {
  const opened = external.open();
  if (!opened) throw new UserError(`this clone does not have the external log ${external.name}`, howToGet(external));
  return opened;
}
