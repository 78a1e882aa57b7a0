import { closeSync, constants, openSync, readSync } from 'node:fs';
import { blobId } from './blob-id.js';

/** Files are read without checking their size first, up to this limit. A larger file is read through git instead. */
const MOST_BYTES = 128 * 1024;
/**
 * Stop trying after this many mismatches. If git converts line endings or uses SHA-256 ids, no file will ever match.
 */
const MOST_MISSES_IN_A_ROW = 20;

/**
 * Returns a function that reads a blob from its checked-out file, which is faster than asking git. That function
 * returns undefined unless the bytes hash to the blob's id.
 */
export function checkedOutBlobs(
  root: string,
  mostBytes = MOST_BYTES,
): (path: string, id: string) => Buffer | undefined {
  const length = Math.min(mostBytes, MOST_BYTES);
  let buffer = Buffer.alloc(0);
  let misses = 0;
  const bytesAt = (path: string): Buffer | undefined => {
    try {
      const file = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
      try {
        if (buffer.length < length) buffer = Buffer.allocUnsafe(8 * length);
        const bytes = buffer.subarray(0, readSync(file, buffer, 0, length, 0));
        buffer = buffer.subarray(bytes.length);
        return bytes;
      } finally {
        closeSync(file);
      }
    } catch {
      return undefined;
    }
  };
  return (path, id) => {
    const bytes = misses < MOST_MISSES_IN_A_ROW ? bytesAt(path) : undefined;
    misses = bytes && blobId(bytes) === id ? 0 : misses + 1;
    return misses ? undefined : bytes;
  };
}
