import { lstatSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeOf } from '../base/errors.js';
import { joinPath } from '../base/paths.js';

export function isOnDisk(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch (error) {
    return codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR';
  }
}

/** For our own files: whoever reads one meanwhile finds it whole. */
export function writeWhole(file: string, content: string | Buffer, mode?: number): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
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
