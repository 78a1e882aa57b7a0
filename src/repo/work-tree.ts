import { type Dirent, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeAs } from '../base/codecs.js';
import { once } from '../base/collections.js';
import { causeOf, codeOf, UserError } from '../base/errors.js';
import { joinPath, leavesRoot } from '../base/paths.js';
import { PARSED_EXTENSION } from '../formats/registry.js';
import { checkedOutBlobs } from './checked-out.js';
import { editableFiles } from './editable-files.js';
import { isGitCryptOrLfsBlob } from './git/blobs.js';
import { declaredEncodings, filterFinder } from './git/conversion.js';
import { type GitResult, gitFailure, gitInBackground, splitOutput, tryGit } from './git/run.js';
import { searchGit } from './git/search.js';
import { FileTreeBuilder, readListed } from './git/trees.js';
import { fileAt, filesIn, readFromDisk, type Stat } from './on-disk.js';
import type { Content, FileContent, WorkTree } from './tree.js';
import { pathFromRoot, type Workspace } from './workspace.js';

function addFromDisk(listing: FileTreeBuilder, root: string, path: string): void {
  let stats: ReturnType<typeof lstatSync> | undefined;
  try {
    stats = lstatSync(fileAt(root, path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') {
      listing.files.delete(path);
      return;
    }
  }
  listing.opaque.delete(path);
  listing.add(path, !stats || stats.isFile() ? '100644' : '120000', '');
}

const LIST_FILES = ['ls-files', '-z', '-v', '--stage', '--cached', '--modified', '--others', '--exclude-standard'];

/**
 * Adds the files in `ls-files` output to the listing. An unmodified file keeps its blob id, so its facts can come from
 * the cache without reading it.
 */
function listCheckout(listing: FileTreeBuilder, root: string, printed: Buffer): void {
  const changed: string[] = [];
  for (const entry of splitOutput(printed, '\0')) {
    const tag = entry[0];
    if (tag === '?') {
      changed.push(entry.slice(2).replace(/\/$/, ''));
      continue;
    }
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    listing.add(path, entry.slice(2, 4), entry.slice(9, tab - 2));
    // A file that a sparse checkout excludes is not on disk, but stays in the listing.
    const isSparse = tag === 'S' || tag === 's';
    if (isSparse ? PARSED_EXTENSION.test(path) && lstatSync(join(root, path), { throwIfNoEntry: false }) : tag !== 'H')
      changed.push(path);
  }
  for (const path of changed) addFromDisk(listing, root, path);
}

const UNREADABLE_FOLDER_WARNING = /could not open directory '(.*)': (.*)/g;

/** Returns the folders that git could not open. Git reports them only as warnings on stderr. */
function unreadableFolders({ stderr }: GitResult): { path: string; cause: string }[] {
  const warnings = stderr.matchAll(UNREADABLE_FOLDER_WARNING);
  return Array.from(warnings, ([, path = '', cause = '']) => ({ path, cause: cause.toLowerCase() }));
}

const SKIPPED_FOLDER = /^(?:\.git|node_modules)$/;

function listFolder(listing: FileTreeBuilder, root: string, folder: string): void {
  let entries: Dirent[];
  try {
    entries = readdirSync(fileAt(root, folder), { withFileTypes: true });
  } catch (error) {
    throw new UserError(`cannot read the folder ${folder || root}: ${causeOf(error)}`);
  }
  for (const entry of entries) {
    const path = joinPath(folder, entry.name);
    if (entry.isDirectory() && !SKIPPED_FOLDER.test(entry.name)) listFolder(listing, root, path);
    else listing.add(path, entry.isFile() ? '100644' : '120000', '');
  }
}

/**
 * Opens the work tree: the tracked files, plus untracked ones that are not ignored. Outside git, all files are
 * included.
 */
export function openWorkTree(workspace: Workspace): WorkTree {
  const { root, repository } = workspace;
  let printed: GitResult | undefined;
  const listAhead = once(async () => {
    printed ??= repository && (await gitInBackground(repository, LIST_FILES));
  });
  const list = once(() => {
    const listing = new FileTreeBuilder();
    printed ??= repository && tryGit(repository, LIST_FILES);
    if (printed?.status) throw gitFailure(LIST_FILES, printed);
    if (printed) listCheckout(listing, root, printed.stdout);
    else listFolder(listing, root, '');
    return listing;
  });
  const fromDisk = (path: string, stat?: Stat): Content =>
    workspace.isConfined && leavesRoot(pathFromRoot(root, root, path))
      ? { unreadable: 'it is reached by a symbolic link that leads out of the repository' }
      : readFromDisk(root, path, stat);
  const editable = once(() => editableFiles(workspace));

  function* read(paths: readonly string[], mostBytes?: number): Generator<FileContent> {
    const { files } = list();
    const isFiltered = filterFinder(workspace, repository ? paths : []);
    const checkedOut = checkedOutBlobs(root, mostBytes);
    const inGitOnly: string[] = [];
    for (const path of paths) {
      const id = files.get(path);
      const content = id && checkedOut(path, id);
      if (content && !isGitCryptOrLfsBlob(content)) yield { path, content, id, isFiltered };
      else if (id) inGitOnly.push(path);
    }
    for (const file of readListed(workspace, list(), inGitOnly, mostBytes)) {
      // If git stores only a git-crypt blob or an LFS pointer, the real text may be on disk.
      const onDisk = file.content === 'absent' ? fromDisk(file.path) : undefined;
      yield Buffer.isBuffer(onDisk) && !isGitCryptOrLfsBlob(onDisk) ? { path: file.path, content: onDisk } : file;
    }
    const unhashed = paths.filter((path) => !files.get(path));
    const encodings = declaredEncodings(workspace, repository ? unhashed : []);
    for (const path of unhashed) {
      const [content, label] = [fromDisk(path), encodings.get(path)];
      const text = label && Buffer.isBuffer(content) ? decodeAs(content, label) : undefined;
      if (isGitCryptOrLfsBlob(content)) yield { path, content: 'absent' };
      else yield { path, content: text === undefined ? content : Buffer.from(text), isFiltered };
    }
  }
  return {
    kind: 'work tree',
    list,
    unlisted: () => (list() && printed ? unreadableFolders(printed) : []),
    listAhead,
    read,
    file: (path) => fromDisk(path, (file) => statSync(file, { throwIfNoEntry: false })),
    pathsIn: (folder) => filesIn(root, folder),
    search: (words) => (repository ? searchGit(repository, words) : { paths: [], isComplete: true }),
    presenceOf: (path) => editable().presenceOf(path),
    open: (path) => editable().open(path, fromDisk(path)),
    encode: (path, text, opened) => editable().encode(path, text, opened),
  };
}
