import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** Changes with any source file or dependency, so that no build trusts the cache of another. */
export function readerVersion() {
  const sources = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
  const hash = createHash('sha256');
  for (const file of [...sources.sort().map((name) => `src/${name}`), 'package.json']) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}
