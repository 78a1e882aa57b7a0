import { groupBy, once, only } from '../base/collections.js';
import { foldersOf, nameOf } from '../base/paths.js';
import type { Catalogue, FileTree, Lookups, TreeFiles } from './model.js';

// Tracks which files and folders are looked up through a catalogue. A change that touches none of them cannot alter the
// result of any rule that used the catalogue.

export function folderTest(files: Pick<TreeFiles, 'keys' | 'hasFolder'>): (path: string) => boolean {
  const folders = once(() => foldersOf(files.keys()));
  return files.hasFolder ?? ((path) => folders().has(path));
}

/** Wraps a tree in accessors that note every lookup in `lookups`. */
export function withLookups(tree: FileTree): Pick<Catalogue, 'tree' | 'fileNamed' | 'folders' | 'lookups'> {
  const { files } = tree;
  const lookups: Lookups = { present: new Set(), absent: new Set(), names: new Set(), wasListed: false };
  const track = (path: string, isThere: boolean): boolean => {
    (isThere ? lookups.present : lookups.absent).add(path);
    return isThere;
  };
  const isFolder = folderTest(files);
  const hasFolder = (path: string): boolean => path === '' || track(path, isFolder(path));
  const byName = once(() => groupBy(files.keys(), (path) => nameOf(path).toLowerCase()));
  const tracked: TreeFiles = {
    has: (path) => track(path, files.has(path)),
    get(path) {
      const id = files.get(path);
      track(path, id !== undefined);
      return id;
    },
    keys() {
      lookups.wasListed = true;
      return files.keys();
    },
    hasFolder,
  };
  return {
    // Leave out `documents` and `setups`, so that any listing of files goes through `keys()` and is tracked.
    tree: { files: tracked, opaque: tree.opaque, derived: tree.derived },
    folders: () => ({ has: hasFolder }),
    fileNamed(name) {
      lookups.names.add(name.toLowerCase());
      return only(byName().get(name.toLowerCase()));
    },
    lookups,
  };
}
