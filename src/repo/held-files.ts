import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, HELD_OR_FORBIDDEN } from '../base/errors.js';

// Windows and network drives refuse to rename or remove a file that is open. A virus scanner or an indexer soon lets go.

/** About two and a half seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 640, 640];

/** Windows answers a rename over an open file as it does one that is forbidden. */
const isAmbiguous = (code: string | undefined): boolean =>
  process.platform === 'win32' && (code === 'EPERM' || code === 'EACCES');

/** Whether `whenFree` gave up with this error. */
export const isHeld = (error: unknown): boolean => codeOf(error) === 'EBUSY' || codeOf(error) === HELD_OR_FORBIDDEN;

/** Tries again while another program may be in the way. It blocks, so that Ctrl-C cannot land in the middle of an edit. */
export function whenFree<Result>(work: () => Result): Result {
  for (let tries = 0; ; tries++) {
    try {
      return work();
    } catch (error) {
      if (isAmbiguous(codeOf(error))) Object.assign(error as Error, { code: HELD_OR_FORBIDDEN });
      if (!isHeld(error) || tries === PAUSES_MS.length) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSES_MS[tries]);
    }
  }
}

// On Windows, the `rmSync` of some releases of Node 23 and 24 crashes or does nothing if the path is not ASCII.

/** One that is not there counts as removed. */
export function removeFile(file: string): void {
  try {
    whenFree(() => unlinkSync(file));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

/** With all that is in it. A link is removed, and not followed. */
export function removeFolder(folder: string): void {
  if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    for (const name of readdirSync(folder)) removeFolder(join(folder, name));
    whenFree(() => rmdirSync(folder));
  } else removeFile(folder);
}
