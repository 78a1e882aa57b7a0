import { createHash } from 'node:crypto';
import type { Finding } from './report.js';

/**
 * Returns one hash for each finding, which stays the same when lines move. No two hashes are equal, because CI services
 * merge findings that have the same fingerprint.
 */
export function fingerprints(findings: readonly Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ key }) => {
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return createHash('sha256').update(`${key}\0${count}`).digest('hex').slice(0, 32);
  });
}
