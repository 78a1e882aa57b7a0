import { posix } from 'node:path';

// Paths here are relative to the repository root and use `/` as the separator. The root itself is ''.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function joinPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || (path.startsWith(folder) && path[folder.length] === '/');
}

/** Returns the path's ancestor folders, innermost first, without the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) folders.push(folder);
  return folders;
}

/**
 * Like `posix.normalize` (which is slow in a short-lived process), but also treats `\` as a separator and removes a
 * trailing slash.
 */
export function cleanPath(path: string): string {
  if (!/\\|\/\/|(?:^|\/)\.{0,2}$|(?:^|\/)\.\.?\//.test(path)) return path;
  const parts = path.replaceAll('\\', '/').split('/');
  const isRooted = parts[0] === '';
  const kept: string[] = [];
  for (const part of parts) {
    if (part === '..' && (isRooted || (kept.at(-1) ?? '..') !== '..')) kept.pop();
    else if (part !== '' && part !== '.') kept.push(part);
  }
  return (isRooted && kept.length ? '/' : '') + kept.join('/');
}

export function leavesRoot(cleanedPath: string): boolean {
  return cleanedPath === '..' || /^(?:\.\.\/|\/|[a-z]:\/)/i.test(cleanedPath);
}

/** The path that a link in the file `from` needs in order to reach `to`. */
export function relativePath(from: string, to: string): string {
  return posix.relative(`/${folderOf(from)}`, `/${to}`);
}

/** True if the name was not valid UTF-8, so that decoding replaced some of its bytes with U+FFFD. */
export function hasLostBytes(path: string): boolean {
  return path.includes('\ufffd');
}

/** Resolves a path that is written in the file `from`. A leading slash means the repository root. */
export function linkedPath(from: string, written: string): string {
  return cleanPath(written.startsWith('/') ? written.slice(1) : joinPath(folderOf(from), written));
}

/** Returns all ancestor folders of these paths, without the root. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = folderOf(path); folder && !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  return folders;
}

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');
