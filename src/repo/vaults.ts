import { join } from 'node:path';
import { folderOf, foldersOf, joinPath, nameOf } from '../base/paths.js';
import { foldersAround, isOnDisk } from './on-disk.js';
import { type Tree, textsIn } from './tree.js';

const SETTINGS = '.obsidian';
/** With the folder that the line puts in front, unless that is a pattern. */
const IGNORE_LINE = /^\/?(?:([^#*?[\n]+)\/|[^#\n]*)\.obsidian/gm;

/**
 * The folders that are Obsidian vaults. Teams often keep a vault's settings out of git, so the disk counts too, and in a
 * fresh clone the line that ignores them.
 */
export function vaultsIn(root: string, tree: Tree): string[] {
  if (foldersAround(root).some((folder) => isOnDisk(join(folder, SETTINGS)))) return [''];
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
