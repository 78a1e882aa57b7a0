import { type DiscoveryScope, discover } from './candidates.js';

/** True if discovery would read a new file at this path as a possible record. */
export function isCandidate(path: string, bounds: DiscoveryScope): boolean {
  return discover({ files: new Map([[path, '']]), opaque: new Set() }, bounds).candidates.length > 0;
}
