import { createHash } from 'node:crypto';
import { closeSync, constants, openSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { once } from '../../base/collections.js';
import { codeOf, orElse } from '../../base/errors.js';
import { removeFile, retryWhileBusy } from '../busy-files.js';
import { isRunning } from '../programs.js';

// A ticket is a file whose name identifies its process. Process ids are reused, so an id does not prove that the
// process still runs. Linux also compares the start time. Windows and macOS use a file lock, which the system releases
// on exit.

/** How long to wait for one lock holder, and how long a ticket from another machine counts as alive. */
export const PATIENCE_MS = 60_000;

/** The `O_EXLOCK` flag for `open`. Node passes it to the system, but has no constant for it. */
const EXCLUSIVE = ({ win32: 0x1000_0000, darwin: 0x20 | constants.O_NONBLOCK } as Record<string, number>)[
  process.platform
];
/** The content of a ticket whose process has taken the exclusive file lock. */
const HELD = 'held';

/** Returns the start time of a process. Empty for a zombie process, and undefined if `/proc` has no entry for it. */
function startTimeOf(pid: number | string): string | undefined {
  const stat = orElse(undefined, () => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  const [state, ...fields] = stat?.replace(/^.*\) /s, '').split(' ') ?? [];
  return state === 'Z' ? '' : fields[18];
}

/** A short hash of the host name and PID namespace. Process ids can be compared only within one host and container. */
const machineName = once(() => {
  const where = hostname() + orElse('', () => readlinkSync('/proc/self/ns/pid'));
  return createHash('sha1').update(where).digest('hex').slice(0, 8);
});

/** True if a process still has the file lock on the ticket. Undefined if it was never locked, or if that is unknown. */
function isStillLocked(file: string): boolean | undefined {
  if (!EXCLUSIVE) return undefined;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | EXCLUSIVE);
    return readFileSync(descriptor, 'latin1') === HELD ? false : undefined;
  } catch (error) {
    return codeOf(error) === 'EBUSY' || codeOf(error) === 'EAGAIN' || undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function isAlive(file: string): boolean {
  const [machine, pid = '', birth] = file.split('.').slice(-3);
  // A Mac's host name changes with its network, so a locked ticket counts as alive even if the machine name differs.
  if (machine !== machineName())
    return isStillLocked(file) || Math.abs(Date.now() - orElse(0, () => statSync(file).mtimeMs)) < PATIENCE_MS;
  if (!isRunning(Number(pid))) return false;
  const born = birth === '0' ? undefined : startTimeOf(pid);
  return born === undefined ? isStillLocked(file) !== false : born === birth;
}

/** Deletes a ticket and ignores errors. A leftover ticket does no harm once its process has ended. */
export function discard(file: string): void {
  orElse(undefined, () => removeFile(file));
}

/** The ticket of the current process. */
export class Ticket {
  readonly file: string;
  #lockedFile: number | undefined;

  constructor(start: string) {
    this.file = [start, machineName(), process.pid, startTimeOf(process.pid) || 0].join('.');
  }

  /** Writes the ticket file, or renews its modification time. */
  post(): void {
    if (this.#lockedFile !== undefined) return;
    const { O_CREAT, O_WRONLY } = constants;
    // Not every file system supports file locks, so fall back on an ordinary file.
    this.#lockedFile = EXCLUSIVE && orElse(undefined, () => openSync(this.file, O_CREAT | O_WRONLY | EXCLUSIVE));
    if (this.#lockedFile === undefined) retryWhileBusy(() => writeFileSync(this.file, ''));
    else writeFileSync(this.#lockedFile, HELD);
  }

  withdraw(): void {
    if (this.#lockedFile !== undefined) closeSync(this.#lockedFile);
    this.#lockedFile = undefined;
    discard(this.file);
  }
}
