import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file that ships with the package. This module sits one folder deep both as source and when bundled. */
export function readPackageFile(path: string): string {
  return readFileSync(fileURLToPath(new URL(`../${path}`, import.meta.url)), 'utf8');
}

export function packageVersion(): string {
  return JSON.parse(readPackageFile('package.json')).version;
}
