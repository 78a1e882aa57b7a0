import { type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { decodeAs } from '../base/codecs.js';
import { causeOf, codeOf, UserError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { joinPath, MARKDOWN_EXTENSION } from '../base/paths.js';
import type { FileTree } from '../log/model.js';
import { type Content, readBlobs } from './blobs.js';
import { declaredEncodings } from './conversion.js';
import { git, splitOutput } from './run.js';
import type { Workspace } from './workspace.js';

export interface Snapshot extends FileTree {
  /** `staged`, `work tree`, or a commit's id. */
  source: string;
  read(paths: readonly string[]): Iterable<[path: string, content: Content]>;
}

const EMPTY_BLOB =
  /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/;

class Listing {
  readonly files = new Map<string, string>();
  readonly opaque = new Set<string>();

  add(path: string, mode: string, id: string): void {
    this.files.set(path, id);
    if (!mode.startsWith('10')) this.opaque.add(path);
  }

  /** `readUnhashed` gives the content of the paths that have no id. */
  toSnapshot(root: string, source: string, readUnhashed: Snapshot['read']): Snapshot {
    const { files, opaque } = this;
    return {
      source,
      files,
      opaque,
      *read(paths) {
        const blobs = paths.map((path) => ({ path, id: files.get(path) ?? '' }));
        yield* readBlobs(
          root,
          blobs.filter(({ id }) => id),
        );
        yield* readUnhashed(paths.filter((path) => !files.get(path)));
      },
    };
  }
}

export function commitSnapshot(root: string, commit: string): Snapshot {
  const listing = new Listing();
  for (const entry of splitOutput(git(root, ['ls-tree', '-r', '-z', '--full-tree', commit]), '\0')) {
    const tab = entry.indexOf('\t');
    listing.add(entry.slice(tab + 1), entry, entry.slice(entry.lastIndexOf(' ', tab) + 1, tab));
  }
  return listing.toSnapshot(root, commit, () => []);
}

function intentToAdd(root: string): string[] {
  const added = (flag: string): string[] =>
    splitOutput(
      git(root, ['diff', '--cached', flag, '--diff-filter=A', '--name-only', '-z', '--no-renames', '--no-relative']),
      '\0',
    );
  const real = new Set(added('--ita-invisible-in-index'));
  return added('--ita-visible-in-index').filter((path) => !real.has(path));
}

/** What the next commit will record. */
export function indexSnapshot(root: string): Snapshot {
  const listing = new Listing();
  let holdsEmptyPage = false;
  for (const entry of splitOutput(git(root, ['ls-files', '--stage', '-z']), '\0')) {
    const tab = entry.indexOf('\t');
    const id = entry.slice(7, tab - 2);
    listing.add(entry.slice(tab + 1), entry, entry[tab - 1] === '0' ? id : '');
    holdsEmptyPage ||= EMPTY_BLOB.test(id) && MARKDOWN_EXTENSION.test(entry);
  }
  if (holdsEmptyPage) for (const path of intentToAdd(root)) listing.files.delete(path);
  return listing.toSnapshot(root, 'staged', (paths) =>
    paths.map((path) => [path, { unreadable: 'its merge conflict is not resolved' }]),
  );
}

export function readFromDisk(root: string, path: string): Content {
  try {
    const stats = lstatSync(resolve(root, path));
    if (!stats.isFile()) return { unreadable: 'it is not a regular file' };
    return stats.size > LIMITS.recordBytes ? 'oversized' : readFileSync(resolve(root, path));
  } catch (error) {
    return { unreadable: causeOf(error) };
  }
}

function addFromDisk(listing: Listing, root: string, path: string): void {
  let stats: ReturnType<typeof lstatSync> | undefined;
  try {
    stats = lstatSync(join(root, path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      listing.files.delete(path);
      return;
    }
  }
  listing.opaque.delete(path);
  listing.add(path, !stats || stats.isFile() ? '100644' : '120000', '');
}

/** A file that git knows to be unchanged keeps its id, so that the cache answers for it unread. */
function listCheckout(listing: Listing, root: string): void {
  const args = ['ls-files', '-z', '-v', '--stage', '--cached', '--modified', '--others', '--exclude-standard'];
  const changed: string[] = [];
  for (const entry of splitOutput(git(root, args), '\0')) {
    const tag = entry[0];
    if (tag === '?') {
      changed.push(entry.slice(2).replace(/\/$/, ''));
      continue;
    }
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    listing.add(path, entry.slice(2, 4), entry.slice(9, tab - 2));
    // Outside a sparse checkout a file is not on disk, and still counts.
    const isSparse = tag === 'S' || tag === 's';
    if (
      isSparse ? MARKDOWN_EXTENSION.test(path) && lstatSync(join(root, path), { throwIfNoEntry: false }) : tag !== 'H'
    )
      changed.push(path);
  }
  for (const path of changed) addFromDisk(listing, root, path);
}

function listFolder(listing: Listing, root: string, folder: string): void {
  let entries: Dirent[];
  try {
    entries = readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    throw new UserError(`cannot read the folder ${folder || root}: ${causeOf(error)}`);
  }
  for (const entry of entries) {
    const path = joinPath(folder, entry.name);
    if (entry.isDirectory() && !/^(?:\.git|node_modules)$/.test(entry.name)) listFolder(listing, root, path);
    else listing.add(path, entry.isFile() ? '100644' : '120000', '');
  }
}

/** What is directly in this folder on disk, also what git ignores. */
export function filesIn(root: string, folder: string): string[] {
  try {
    return readdirSync(resolve(root, folder)).map((name) => joinPath(folder, name));
  } catch {
    return [];
  }
}

/** Tracked files, and untracked ones that are not ignored. Outside git, every file. */
export function workTreeSnapshot({ root, repository }: Workspace): Snapshot {
  const listing = new Listing();
  if (repository) listCheckout(listing, root);
  else listFolder(listing, root, '');
  return listing.toSnapshot(root, 'work tree', function* (paths) {
    const encodings = declaredEncodings(root, repository ? paths : []);
    for (const path of paths) {
      const [content, label] = [readFromDisk(root, path), encodings.get(path)];
      const converted = label && Buffer.isBuffer(content) ? decodeAs(content, label) : undefined;
      yield [path, converted === undefined ? content : Buffer.from(converted)];
    }
  });
}

/** The files under these folders that differ from the index, or are not in it. */
export function unstagedPaths(root: string, folders: readonly string[]): string[] {
  const args = [
    'ls-files',
    '-z',
    '--modified',
    '--others',
    '--exclude-standard',
    '--',
    ...folders.map((folder) => folder || '.'),
  ];
  return [...new Set(splitOutput(git(root, args), '\0'))];
}
