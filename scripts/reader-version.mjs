import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** Changes with any source file or dependency that facts could depend on, and so retires older caches. */
export function readerVersion() {
  const sources = ['src/record', 'src/languages', 'src/formats', 'src/base'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => `${folder}/${name}`),
  );
  const hash = createHash('sha256');
  for (const file of [
    ...sources.sort(),
    'src/repo/fact-cache.ts',
    'src/repo/cache-lines.ts',
    'src/repo/caches.ts',
    'src/repo/git/listing.ts',
    'src/repo/git/listings.ts',
    'src/log/file-kinds.ts',
    'src/repo/watch.ts',
    'src/engine/drift/watch-list.ts',
    'package.json',
  ])
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}
