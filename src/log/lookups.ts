import { groupBy, once, only } from '../base/collections.js';
import { foldersOf, nameOf } from '../base/paths.js';
import type { Catalogue, Files, FileTree, Lookups } from './model.js';

// Notes which files and folders the readers of a catalogue look for. A change that touches none of them cannot change
// what those readers conclude, whichever rules they are.

export function folderTest(files: Pick<Files, 'keys' | 'hasFolder'>): (path: string) => boolean {
  const folders = once(() => foldersOf(files.keys()));
  return files.hasFolder ?? ((path) => folders().has(path));
}

/** The ways to look into a tree, each of which leaves its trace in `lookups`. */
export function withLookups(tree: FileTree): Pick<Catalogue, 'tree' | 'fileNamed' | 'folders' | 'lookups'> {
  const { files } = tree;
  const lookups: Lookups = { present: new Set(), absent: new Set(), names: new Set(), wasListed: false };
  const noted = (path: string, isThere: boolean): boolean => {
    (isThere ? lookups.present : lookups.absent).add(path);
    return isThere;
  };
  const isFolder = folderTest(files);
  const hasFolder = (path: string): boolean => path === '' || noted(path, isFolder(path));
  const byName = once(() => groupBy(files.keys(), (path) => nameOf(path).toLowerCase()));
  const watched: Files = {
    has: (path) => noted(path, files.has(path)),
    get(path) {
      const id = files.get(path);
      noted(path, id !== undefined);
      return id;
    },
    keys() {
      lookups.wasListed = true;
      return files.keys();
    },
    hasFolder,
  };
  return {
    // The shorter lists are left out, so that whoever goes through them is noticed.
    tree: { files: watched, opaque: tree.opaque, derived: tree.derived },
    folders: () => ({ has: hasFolder }),
    fileNamed(name) {
      lookups.names.add(name.toLowerCase());
      return only(byName().get(name.toLowerCase()));
    },
    lookups,
  };
}
