import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from './on-disk.js';

// The files of the cache. Nothing that goes wrong with one can change a verdict.

/** The build sets this to a hash of the reader and its libraries. */
declare const READER_VERSION: string;

const MOST_BYTES = 64 * 1024 * 1024;

function seal(parts: readonly Buffer[]): string {
  return `${READER_VERSION} ${parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex')}\n`;
}

/** A file that is damaged, or from another version, is as good as none. */
export function readSealed(folder: string, name: string): Buffer | undefined {
  try {
    const file = join(folder, name);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (!size || size > MOST_BYTES + 200) return undefined;
    const bytes = readFileSync(file);
    const body = bytes.subarray(bytes.indexOf(10) + 1);
    return bytes.toString('latin1', 0, bytes.length - body.length) === seal([body]) ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was written. A read-only repository or a full disk only costs the next run some time. */
export function writeSealed(folder: string, name: string, parts: readonly Buffer[]): boolean {
  try {
    if (parts.reduce((bytes, { length }) => bytes + length, 0) > MOST_BYTES) return false;
    mkdirSync(folder, { recursive: true });
    writeWhole(join(folder, name), Buffer.concat([Buffer.from(seal(parts)), ...parts]));
    return true;
  } catch {
    return false;
  }
}
