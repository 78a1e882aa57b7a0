import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Content } from '../tree.js';
import { askGit, type GitPlace, git, gitFailure, splitOutput, tryGit } from './run.js';

export interface WantedBlob {
  path: string;
  id: string;
}

/** Blobs are read in batches of about this size, so that memory use does not grow with the log. */
const BATCH_BYTES = 8 * 1024 * 1024;
const MOST_WITHOUT_SIZE_LOOKUP = 200;

/** The start of the id of the empty blob, in SHA-1 and in SHA-256. */
export const EMPTY_BLOB = /\b(?:e69de29bb2d1d643|473a0f4c3be8a936)/;

const GIT_CRYPT_OR_LFS_HEADER = /^(?:\0GITCRYPT\0|version https:\/\/git-lfs)/;

/** True if this is git-crypt ciphertext or a Git LFS pointer, and not the file's real content. */
export function isGitCryptOrLfsBlob(content: Content): boolean {
  return Buffer.isBuffer(content) && GIT_CRYPT_OR_LFS_HEADER.test(content.toString('latin1', 0, 24));
}

export function isPartialClone(at: GitPlace): boolean {
  return askGit(at, ['config', '--get-regexp', '^(remote\\..*\\.promisor|extensions\\.partialclone)$']) !== undefined;
}

function sizesOf(at: GitPlace, wanted: readonly WantedBlob[]): Map<string, number> {
  const args = ['cat-file', '--batch-check=%(objectname) %(objectsize)', '--buffer'];
  const result = tryGit(at, args, wanted.map(({ id }) => `${id}\n`).join(''));
  if (result.status !== 0 && !isPartialClone(at)) throw gitFailure(args, result);
  // Older git versions fail at the first blob that they may not fetch. In that case, list all local objects instead.
  const listing = result.status === 0 ? result.stdout : git(at, [...args, '--batch-all-objects', '--unordered']);
  const sizes = new Map<string, number>();
  for (const line of splitOutput(listing, '\n')) {
    const [id = '', size = ''] = line.split(' ');
    if (size !== 'missing') sizes.set(id, Number(size));
  }
  return sizes;
}

function damaged({ path, id }: WantedBlob): UserError {
  return new UserError(`git cannot read ${path}: its object ${id} is missing or corrupt`, 'run `git fsck`');
}

/** Reads the blobs in order, and stops before the first one that git cannot return. */
function catFile(at: GitPlace, batch: readonly WantedBlob[], mostBytes?: number): [path: string, content: Buffer][] {
  const input = batch.map(({ id }) => `${id}\n`).join('');
  const { stdout, status } = tryGit(at, ['cat-file', '--batch', '--buffer'], input, mostBytes);
  const read: [string, Buffer][] = [];
  let offset = 0;
  for (const blob of batch) {
    const start = stdout.indexOf(10, offset) + 1;
    const end = start + Number(stdout.toString('latin1', offset, start).split(' ')[2]);
    if (start === 0 || stdout[end] !== 10 || (status !== 0 && blob === batch.at(-1))) break;
    read.push([blob.path, stdout.subarray(start, end)]);
    offset = end + 1;
  }
  return read;
}

function readBatch(at: GitPlace, batch: readonly WantedBlob[]): [string, Content][] {
  const read = batch.length ? catFile(at, batch) : [];
  const unread = batch[read.length];
  if (unread) throw damaged(unread);
  return read;
}

/** Reads blobs by id, with as few git processes as possible and without fetching missing ones. */
export function* readBlobs(
  at: GitPlace,
  wanted: readonly WantedBlob[],
  mostBytes: number = LIMITS.recordBytes,
): Generator<[path: string, content: Content]> {
  if (!wanted.length) return;
  // For a few files, as in most commits, skip the extra git process that looks up their sizes.
  const few = wanted.length <= MOST_WITHOUT_SIZE_LOOKUP ? catFile(at, wanted, BATCH_BYTES) : [];
  if (few.length === wanted.length) {
    for (const [path, content] of few) yield [path, content.length > mostBytes ? 'oversized' : content];
    return;
  }
  const sizes = sizesOf(at, wanted);
  const missing = wanted.find(({ id }) => !sizes.has(id));
  if (missing && !isPartialClone(at)) throw damaged(missing);
  let batch: WantedBlob[] = [];
  let bytes = 0;
  for (const blob of wanted) {
    const size = sizes.get(blob.id);
    if (size === undefined) yield [blob.path, 'absent'];
    else if (size > mostBytes) yield [blob.path, 'oversized'];
    else {
      batch.push(blob);
      bytes += size;
    }
    if (bytes < BATCH_BYTES) continue;
    yield* readBatch(at, batch);
    batch = [];
    bytes = 0;
  }
  yield* readBatch(at, batch);
}
