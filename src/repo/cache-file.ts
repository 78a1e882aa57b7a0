import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from './on-disk.js';

// Reads and writes cache files. Each starts with a version and a checksum, so a bad file cannot change a check's
// result.

/** The build sets this to a hash of the program's source and package.json. */
declare const READER_VERSION: string;

const MOST_BYTES = 64 * 1024 * 1024;

function headerFor(parts: readonly Buffer[]): string {
  return `${READER_VERSION} ${parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex')}\n`;
}

/** Returns the body of a cache file. Undefined if the file is missing, damaged or from another version. */
export function readCacheFile(folder: string, name: string): Buffer | undefined {
  try {
    const file = join(folder, name);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (!size || size > MOST_BYTES + 200) return undefined;
    const bytes = readFileSync(file);
    const body = bytes.subarray(bytes.indexOf(10) + 1);
    return bytes.toString('latin1', 0, bytes.length - body.length) === headerFor([body]) ? body : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Writes a cache file, and returns true on success. A failure, as on a full or read-only disk, only slows the next run.
 */
export function writeCacheFile(folder: string, name: string, parts: readonly Buffer[]): boolean {
  try {
    if (parts.reduce((bytes, { length }) => bytes + length, 0) > MOST_BYTES) return false;
    mkdirSync(folder, { recursive: true });
    writeAtomically(join(folder, name), Buffer.concat([Buffer.from(headerFor(parts)), ...parts]));
    return true;
  } catch {
    return false;
  }
}
