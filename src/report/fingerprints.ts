import { createHash } from 'node:crypto';
import type { Finding } from './report.js';

/** One per finding, stable when lines move, and never equal: CI services fold equal ones into one. */
export function fingerprints(findings: readonly Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ key }) => {
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return createHash('sha256').update(`${key}\0${count}`).digest('hex').slice(0, 32);
  });
}
