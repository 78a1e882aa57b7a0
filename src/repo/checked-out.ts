import { closeSync, constants, openSync, readSync } from 'node:fs';
import { blobId } from './blob-id.js';

/** A file is read without asking for its size. A larger one is left to git. */
const MOST_BYTES = 128 * 1024;
/** Where git converts line ends, or has other ids, no file matches. */
const MOST_MISSES_IN_A_ROW = 20;

/** Gives a function that has a blob from its file on disk, which costs less than asking git. The id vouches for the bytes. */
export function checkedOutBlobs(
  root: string,
  mostBytes = MOST_BYTES,
): (path: string, id: string) => Buffer | undefined {
  const length = Math.min(mostBytes, MOST_BYTES);
  let room = Buffer.alloc(0);
  let misses = 0;
  const bytesAt = (path: string): Buffer | undefined => {
    try {
      const file = openSync(`${root}/${path}`, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
      try {
        if (room.length < length) room = Buffer.allocUnsafe(8 * length);
        const bytes = room.subarray(0, readSync(file, room, 0, length, 0));
        room = room.subarray(bytes.length);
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
