import { type Bounds, discover } from './candidates.js';

/** True if discovery would read a new file at this path as a possible record. */
export function isCandidate(path: string, bounds: Bounds): boolean {
  return discover({ files: new Map([[path, '']]), opaque: new Set() }, bounds).candidates.length > 0;
}
