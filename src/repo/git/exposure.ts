import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '../../base/limits.js';
import { nameOf } from '../../base/paths.js';
import { terminated } from '../../base/prose.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { IMAGE } from '../../site/images.js';
import { blobId } from '../blob-id.js';
import { folderAndParents, readFromDisk } from '../on-disk.js';
import { withScratchFolder } from '../scratch-folder.js';
import type { Tree } from '../tree.js';
import { vaultsIn } from '../vaults.js';
import type { Workspace } from '../workspace.js';
import { isGitCryptOrLfsBlob, readBlobs } from './blobs.js';
import { HARMLESS_FILTER } from './conversion.js';
import { type GitPlace, git, gitLines } from './run.js';

/** What git knows about which files of a tree may be unsafe to publish. If git fails, nothing is published. */
export interface Exposure {
  /** The files that git does not track. Empty outside a git repository. */
  untracked: ReadonlySet<string>;
  /** The files that a git filter may encrypt, each with the name of the filter. */
  filtered: ReadonlyMap<string, string>;
  /**
   * The documents and images whose stored content looks encrypted, for example after a move out of a filter's pattern.
   */
  scrambled: readonly string[];
  /** The folders that are Obsidian vaults, where `%%` hides text. */
  vaults: readonly string[];
}

function filtersOf(at: GitPlace, paths: readonly string[], ...flags: string[]): [path: string, filter: string][] {
  const words = gitLines(at, ['check-attr', ...flags, '-z', '--stdin', 'filter'], terminated(paths, '\0'));
  return words.flatMap((filter, order): [string, string][] =>
    order % 3 === 2 && !HARMLESS_FILTER.test(filter) ? [[words[order - 2] ?? '', filter]] : [],
  );
}

function filtersIn(
  { root, env, repository }: Workspace,
  { commit }: Tree,
  paths: readonly string[],
): [string, string][] {
  // Check the staged attributes too, so that an unstaged change to `.gitattributes` cannot remove a filter.
  if (repository && !commit) return [...filtersOf(repository, paths), ...filtersOf(repository, paths, '--cached')];
  // Outside git, the root is just the working folder. It may be deep inside a copy of a repository, so look above it
  // too.
  const top = folderAndParents(root).findLast((folder) => existsSync(join(folder, '.gitattributes')));
  if (!repository && !top && !paths.some((path) => nameOf(path) === '.gitattributes')) return [];
  // Git reads attributes only through an index or a work tree, so create a temporary index or repository for it.
  return withScratchFolder((folder) => {
    const at = repository
      ? { root, env: { ...repository.env, GIT_INDEX_FILE: join(folder, 'index') } }
      : { root, env: { ...env, GIT_DIR: folder, GIT_WORK_TREE: top ?? root } };
    git(at, commit ? ['read-tree', commit] : ['init', '--quiet']);
    return filtersOf(at, paths, ...(commit ? ['--cached'] : []));
  });
}

/**
 * Returns the untracked paths. A file added with `--intent-to-add` counts as untracked, as git has no content for it.
 */
function untrackedAmong(at: GitPlace, paths: readonly string[]): string[] {
  const tracked = new Set(gitLines(at, ['ls-files', '-z']));
  for (const path of gitLines(at, ['diff-files', '-z', '--name-only', '--diff-filter=A', '--ita-invisible-in-index']))
    tracked.delete(path);
  return paths.filter((path) => !tracked.has(path));
}

/**
 * Returns the lines with only their ASCII word characters, so that encodings and line endings do not affect a
 * comparison.
 */
const linesOf = (content: Buffer): string[] =>
  content
    .toString('latin1')
    .split(/[\r\n]/)
    .flatMap((line) => line.replace(/\W/g, '') || []);

/**
 * True if the stored content looks like an encrypted form of the file on disk. A normal edit keeps at least one line of
 * a document, or the first bytes of an image. Encryption keeps neither.
 */
function isScrambled(path: string, stored: Buffer, onDisk: Buffer): boolean {
  if (stored.equals(onDisk) || stored.includes('version https://git-lfs')) return false;
  if (isGitCryptOrLfsBlob(stored)) return true;
  if (IMAGE.test(path)) return !stored.includes('<svg') && !onDisk.subarray(0, 2).equals(stored.subarray(0, 2));
  const [before, now] = [linesOf(stored), new Set(linesOf(onDisk))];
  return before.length > 0 && !before.some((line) => now.has(line));
}

function scrambledIn(at: GitPlace, tree: Tree): string[] {
  const { files } = tree.list();
  // Read the disk directly, because the tree may return git's stored copy.
  const onDisk = (path: string): Buffer | undefined => {
    const content = readFromDisk(at.root, path);
    return Buffer.isBuffer(content) ? content : undefined;
  };
  const differing = gitLines(at, ['ls-files', '-z', '--stage']).flatMap((entry) => {
    const [, id = '', path = ''] = /^100\d+ (\w+) 0\t(.*)/s.exec(entry) ?? [];
    const content = files.has(path) && (PARSED_EXTENSION.test(path) || IMAGE.test(path)) && onDisk(path);
    return content && blobId(content) !== id ? { id, path } : [];
  });
  const scrambled: string[] = [];
  // Allow twice the usual size, since encrypted content may be longer than the original.
  for (const [path, stored] of readBlobs(at, differing, 2 * LIMITS.recordBytes))
    if (Buffer.isBuffer(stored) && isScrambled(path, stored, onDisk(path) ?? stored)) scrambled.push(path);
  return scrambled;
}

export function exposureOf(workspace: Workspace, tree: Tree): Exposure {
  const { repository } = workspace;
  const paths = [...tree.list().files.keys()];
  return {
    untracked: new Set(repository && !repository.isBare ? untrackedAmong(repository, paths) : []),
    filtered: new Map(filtersIn(workspace, tree, paths)),
    scrambled: repository && !repository.isBare ? scrambledIn(repository, tree) : [],
    vaults: vaultsIn(workspace.root, tree),
  };
}
