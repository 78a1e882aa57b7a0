import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, LOCKED_OR_FORBIDDEN } from '../base/errors.js';

// Windows and network drives refuse to rename or remove a file that another program has open. That is often a virus
// scanner or an indexer, which soon closes it, so these functions retry.

/** The pauses between retries, which add up to about two and a half seconds. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 640, 640];

/** True for the error codes that Windows uses both for a file that is open elsewhere and for a lack of permission. */
const isAmbiguous = (code: string | undefined): boolean =>
  process.platform === 'win32' && (code === 'EPERM' || code === 'EACCES');

/** True if the error says that the file is or may be in use, as when `retryWhileBusy` gives up. */
export const isBusyError = (error: unknown): boolean =>
  codeOf(error) === 'EBUSY' || codeOf(error) === LOCKED_OR_FORBIDDEN;

/**
 * Runs `work`, and retries while another program may have the file open. It waits synchronously, so that Ctrl-C cannot
 * interrupt an edit halfway.
 */
export function retryWhileBusy<Result>(work: () => Result): Result {
  for (let tries = 0; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (isAmbiguous(codeOf(error))) Object.assign(error as Error, { code: LOCKED_OR_FORBIDDEN });
      if (!isBusyError(error) || tries === PAUSES_MS.length) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSES_MS[tries]);
    }
  }
}

// These functions avoid `rmSync`: on Windows, in some Node 23 and 24 releases, it crashes or does nothing for a
// non-ASCII path.

/** Removes a file. A file that does not exist is not an error. */
export function removeFile(file: string): void {
  try {
    retryWhileBusy(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** Removes a folder and all its contents. A symbolic link is removed, and not followed. */
export function removeFolder(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    for (const name of readdirSync(folder)) removeFolder(join(folder, name));
    retryWhileBusy(() => rmdirSync(folder));
  } else removeFile(folder);
}
