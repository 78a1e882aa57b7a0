import { foldersAbove, isWithin, nameOf } from '../base/paths.js';
import { isDocument } from '../formats/registry.js';
import type { DiscoveryScope } from './discovery/candidates.js';
import { isCandidate } from './discovery/is-candidate.js';
import { isArchived, isSetup } from './file-kinds.js';
import type { Catalogue, Lookups } from './model.js';

/**
 * The part of a tree that a check of the logs depended on. If a change does not touch it, the check would give the same
 * result again.
 */
export interface Footprint extends Pick<Lookups, 'wasListed'> {
  /** The folders that discovery was given. */
  bounds: Pick<DiscoveryScope, 'dirs' | 'known'>;
  roots: readonly string[];
  /** The files, other than records, whose text was read. */
  read: readonly string[];
  present: readonly string[];
  absent: readonly string[];
  names: readonly string[];
}

/** Returns the footprint of everything that has been read or looked up in the tree so far. */
export function footprintOf(
  { roots, read, byPath, parsedPages, lookups }: Catalogue,
  bounds: Footprint['bounds'],
): Footprint {
  const { present, absent, names, wasListed } = lookups;
  const others = [...read.keys(), ...parsedPages].filter((path) => !byPath.has(path));
  return { bounds, roots, read: others, present: [...present], absent: [...absent], names: [...names], wasListed };
}

/** A changed file with its content ids. `before` is empty if the file was added, and `after` if it was deleted. */
interface ContentIdChange {
  path: string;
  before: string;
  after: string;
}

/** Matches the files that say where the logs are, or how git stores them. */
const SETTINGS_FILE =
  /(?:^|\/)(?:\.adr-dir|adrs\.toml|\.log4brains\.yml|\.gitattributes|\.gitmodules)$|^adr-guard\.config\./i;

/** Summarizes the changes that touch the footprint as one string, which can be compared. It is empty if none does. */
export function effectOn(footprint: Footprint, changes: readonly ContentIdChange[]): string {
  const { bounds, roots, wasListed } = footprint;
  const [read, present, absent, names] = [
    new Set(footprint.read),
    new Set(footprint.present),
    new Set(footprint.absent),
    new Set(footprint.names),
  ];
  const effects = changes.flatMap(({ path, before, after }) => {
    const isPage = isDocument(path);
    const isRead = SETTINGS_FILE.test(path) || read.has(path) || (isPage && roots.some((root) => isWithin(path, root)));
    if (isRead) return `${path}\0${after}`;
    if (before && after) return [];
    const isAffected =
      wasListed ||
      names.has(nameOf(path).toLowerCase()) ||
      [path, ...foldersAbove(path)].some((one) => (before ? present : absent).has(one)) ||
      isSetup(path) ||
      (isPage && (isArchived(path) || (!before && isCandidate(path, bounds))));
    return isAffected ? `${path}\0${Boolean(after)}` : [];
  });
  return effects.sort().join('\0');
}
