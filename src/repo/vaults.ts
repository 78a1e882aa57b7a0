import { join } from 'node:path';
import { folderOf, foldersOf, joinPath, nameOf } from '../base/paths.js';
import { folderAndParents, isOnDisk } from './on-disk.js';
import { type Tree, textsIn } from './tree.js';

const SETTINGS = '.obsidian';
/** Matches a `.gitignore` line for `.obsidian`. Captures the folder before it, unless that folder is a glob. */
const IGNORE_LINE = /^\/?(?:([^#*?[\n]+)\/|[^#\n]*)\.obsidian/gm;

/**
 * Returns the folders that are Obsidian vaults. Teams often keep `.obsidian` out of git, so this also checks the disk
 * and, for a fresh clone, the `.gitignore` lines that name it.
 */
export function vaultsIn(root: string, tree: Tree): string[] {
  if (folderAndParents(root).some((folder) => isOnDisk(join(folder, SETTINGS)))) return [''];
  const paths = [...tree.list().files.keys()];
  const folders = foldersOf(paths);
  const ignoreFiles = paths.filter((path) => nameOf(path) === '.gitignore');
  const ignored = [...textsIn(tree, ignoreFiles)].flatMap(([path, text]) =>
    Array.from(text.matchAll(IGNORE_LINE), ([, folder]) =>
      folder ? joinPath(folderOf(path), folder) : folderOf(path),
    ),
  );
  const hasSettings = (folder: string): boolean =>
    folders.has(joinPath(folder, SETTINGS)) || isOnDisk(join(root, folder, SETTINGS));
  return [...['', ...folders].filter(hasSettings), ...ignored];
}
