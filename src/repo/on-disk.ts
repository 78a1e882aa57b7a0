import { lstatSync, readdirSync, readFileSync, renameSync, type Stats, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { causeOf, codeOf, orElse } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { folderOf, hasLostBytes, joinPath, nameOf } from '../base/paths.js';
import type { Content } from './tree.js';

/**
 * Returns the absolute path of a file. For a name that is not UTF-8, lists the folder to recover the original bytes.
 */
export function fileAt(root: string, path: string): string | Buffer {
  if (!hasLostBytes(path)) return resolve(root, path);
  const folder = Buffer.from(fileAt(root, folderOf(path)));
  const name = readdirSync(folder, 'buffer').find((bytes) => bytes.toString() === nameOf(path));
  return Buffer.concat([folder, Buffer.from('/'), name ?? Buffer.from(nameOf(path))]);
}

export type Stat = (file: string | Buffer) => Stats | undefined;

export function readFromDisk(root: string, path: string, stat: Stat = lstatSync): Content {
  try {
    const file = fileAt(root, path);
    const stats = stat(file);
    if (!stats) return 'absent';
    if (!stats.isFile()) return { unreadable: 'it is not a regular file' };
    return stats.size > LIMITS.recordBytes ? 'oversized' : readFileSync(file);
  } catch (error) {
    return { unreadable: causeOf(error) };
  }
}

export function isOnDisk(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch (error) {
    return codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR';
  }
}

/**
 * Writes one of adr-guard's own files through a temporary file and a rename, so that no reader sees it half written.
 */
export function writeAtomically(file: string, content: string | Buffer, mode?: number): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, file);
  } catch (error) {
    orElse(undefined, () => unlinkSync(temporary));
    throw error;
  }
}

/** Lists the direct entries of a folder on disk, including those that git ignores. */
export function filesIn(root: string, folder: string): string[] {
  return orElse([], () => readdirSync(resolve(root, folder))).map((name) => joinPath(folder, name));
}

/** Returns the folder and each of its parent folders, innermost first. */
export function folderAndParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...folderAndParents(dirname(folder))];
}

/** Returns the relative path from one disk location to another, with `/` as the separator on every system. */
export function relativeDiskPath(from: string, to: string): string {
  return relative(from, to).split(sep).join('/');
}
