import { createHash } from 'node:crypto';

/** The id that git would give these bytes, so that a file read from disk is known once it is staged. */
export function blobId(bytes: Buffer): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
