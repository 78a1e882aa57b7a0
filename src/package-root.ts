import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/**
 * Reads a file that ships with the package, by its path from the package root. The `../` is right both in `src/` and in
 * the bundle in `dist/`.
 */
export function readPackageFile(path: string): string {
  return readFileSync(fileURLToPath(new URL(`../${path}`, import.meta.url)), 'utf8');
}

export function packageVersion(): string {
  return JSON.parse(readPackageFile('package.json')).version;
}
