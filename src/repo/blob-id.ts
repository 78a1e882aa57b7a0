import { createHash } from 'node:crypto';

/** Computes git's blob id for these bytes, so that a file read from disk keeps its cache entry once it is staged. */
export function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
