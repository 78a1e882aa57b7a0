import { createHash } from 'node:crypto';
import { constants, copyFileSync, linkSync, lstatSync, readFileSync, renameSync, rmdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UserError } from '../../base/errors.js';
import { removeFile, retryWhileBusy } from '../busy-files.js';
import { isOnDisk } from '../on-disk.js';

// A step is one atomic change to the disk. The files alone show whether it was made, so a later run can undo it.

/**
 * `scratch` is the temporary file with the new content, and `backup` keeps the old file. `before` and `after` are
 * hashes of the old and new content.
 */
export type DiskStep = { path: string } & (
  | { kind: 'create'; scratch: string; after: string; newFolders: string[] }
  | { kind: 'replace'; scratch: string; backup: string; before: string; after: string }
  | { kind: 'delete'; backup: string; before: string }
  | { kind: 'move'; from: string; newFolders: string[] }
);

export function digest(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Performs and undoes the steps of one job. All paths are relative to `root`. */
export class DiskStepRunner {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** Throws unless `file` still has the hash `before`. `file` is either `path` itself or its backup. */
  requireUnchanged(path: string, before: string, file: string = path): void {
    if (this.#digestAt(file) !== before) throw new UserError(`${path} changed while adr-guard was working`);
  }

  take(step: DiskStep): void {
    const target = this.#at(step.path);
    if (step.kind === 'create') {
      // Try a hard link first: unlike a rename, it never overwrites a file that has just appeared.
      if (!this.#link(step.scratch, step.path)) this.#renameToFreeName(step.scratch, step.path);
    } else if (step.kind === 'move') this.#renameToFreeName(step.from, step.path);
    else {
      // Check the content on every retry, since the program that has the file open may save it in between.
      retryWhileBusy(() => {
        this.requireUnchanged(step.path, step.before);
        if (step.kind === 'delete') return renameSync(target, this.#at(step.backup));
        this.#backUp(step.path, step.backup);
        renameSync(this.#at(step.scratch), target);
      });
      // Unless it had to be copied, the backup is the old file itself. It reveals a write between the check and the
      // rename.
      this.requireUnchanged(step.path, step.before, step.backup);
    }
  }

  /** Undoes a step. Returns `kept` if the step was done but someone has changed the file since, so it is left alone. */
  takeBack(step: DiskStep): 'undone' | 'not taken' | 'kept' {
    const has = (path: string): boolean => isOnDisk(this.#at(path));
    const restore = (from: string, to: string): 'undone' => {
      retryWhileBusy(() => renameSync(this.#at(from), this.#at(to)));
      return 'undone';
    };
    if (step.kind === 'move') return has(step.path) && !has(step.from) ? restore(step.path, step.from) : 'not taken';
    if (step.kind === 'delete')
      return has(step.backup) && !has(step.path) ? restore(step.backup, step.path) : 'not taken';
    const now = this.#digestAt(step.path);
    if (step.kind === 'replace') {
      if (has(step.scratch) || !has(step.backup) || now === step.before) return 'not taken';
      return now === step.after ? restore(step.backup, step.path) : 'kept';
    }
    const inodeOf = (path: string): bigint => lstatSync(this.#at(path), { bigint: true }).ino;
    if (!has(step.path) || (has(step.scratch) && inodeOf(step.scratch) !== inodeOf(step.path))) return 'not taken';
    if (now !== step.after) return 'kept';
    removeFile(this.#at(step.path));
    return 'undone';
  }

  /** Deletes the step's temporary file and backup, and any empty folders that the step created or left behind. */
  tidy(step: DiskStep, isTaken: boolean, keptFolders: readonly string[]): void {
    for (const path of ['scratch' in step && step.scratch, 'backup' in step && step.backup])
      if (path && isOnDisk(this.#at(path))) removeFile(this.#at(path));
    try {
      if ('newFolders' in step && !isTaken) for (const folder of step.newFolders) rmdirSync(this.#at(folder));
      const left = step.kind === 'move' ? step.from : step.kind === 'delete' ? step.path : undefined;
      if (!isTaken || left === undefined) return;
      for (let folder = dirname(this.#at(left)); !keptFolders.includes(folder); folder = dirname(folder))
        rmdirSync(folder);
    } catch {
      // Stop at the first folder that is not empty.
    }
  }

  #at(path: string): string {
    return resolve(this.#root, path);
  }

  #digestAt(path: string): string | undefined {
    const file = this.#at(path);
    return isOnDisk(file) && lstatSync(file).isFile() ? digest(readFileSync(file)) : undefined;
  }

  /** Creates a hard link. Returns false if the name is taken, or if the file system has no hard links. */
  #link(from: string, to: string): boolean {
    try {
      linkSync(this.#at(from), this.#at(to));
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Backs up a file by hard link, or else by copy. Windows always gets a copy, because there a link to a file that
   * another program has open could not be removed again.
   */
  #backUp(path: string, backup: string): void {
    if (isOnDisk(this.#at(backup)) || (process.platform !== 'win32' && this.#link(path, backup))) return;
    copyFileSync(this.#at(path), this.#at(backup), constants.COPYFILE_EXCL);
  }

  #renameToFreeName(from: string, to: string): void {
    retryWhileBusy(() => {
      if (isOnDisk(this.#at(to))) throw new UserError(`${to} already exists`);
      renameSync(this.#at(from), this.#at(to));
    });
  }
}
