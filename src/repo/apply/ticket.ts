import { createHash } from 'node:crypto';
import { closeSync, constants, openSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { once } from '../../base/collections.js';
import { codeOf, orElse } from '../../base/errors.js';
import { removeFile, whenFree } from '../held-files.js';

// A ticket is a file that names its process. Ids are used again, so it takes more to know that the process still runs:
// on Linux the time of its start, and on Windows and macOS a hold on the file, which the system ends with the process.

/** How long to wait for one holder, and to believe in one on another machine. */
export const PATIENCE_MS = 60_000;

/** `O_EXLOCK`, which Node passes on and has no name for. */
const EXCLUSIVE = ({ win32: 0x1000_0000, darwin: 0x20 | constants.O_NONBLOCK } as Record<string, number>)[
  process.platform
];
/** The text of a ticket, once its process has that hold. */
const HELD = 'held';

/** Empty once the process has died, and undefined where there is no `/proc` to say. */
function birthOf(pid: number | string): string | undefined {
  const stat = orElse(undefined, () => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  const [state, ...fields] = stat?.replace(/^.*\) /s, '').split(' ') ?? [];
  return state === 'Z' ? '' : fields[18];
}

/** Process ids mean something only within one host and one container. */
const machineName = once(() => {
  const where = hostname() + orElse('', () => readlinkSync('/proc/self/ns/pid'));
  return createHash('sha1').update(where).digest('hex').slice(0, 8);
});

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Undefined where the ticket never had a hold, or this cannot be told. */
function isStillHeld(file: string): boolean | undefined {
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
  // A Mac's host name changes with its network, so a hold counts whatever the name.
  if (machine !== machineName())
    return isStillHeld(file) || Math.abs(Date.now() - orElse(0, () => statSync(file).mtimeMs)) < PATIENCE_MS;
  if (!isRunning(Number(pid))) return false;
  const born = birth === '0' ? undefined : birthOf(pid);
  return born === undefined ? isStillHeld(file) !== false : born === birth;
}

/** A ticket that cannot be removed does no harm once its process has ended. */
export function discard(file: string): void {
  orElse(undefined, () => removeFile(file));
}

/** This process's own. */
export class Ticket {
  readonly file: string;
  #hold: number | undefined;

  constructor(start: string) {
    this.file = [start, machineName(), process.pid, birthOf(process.pid) || 0].join('.');
  }

  /** Writes it, or renews it. */
  post(): void {
    if (this.#hold !== undefined) return;
    const { O_CREAT, O_WRONLY } = constants;
    // Not every file system has holds.
    this.#hold = EXCLUSIVE && orElse(undefined, () => openSync(this.file, O_CREAT | O_WRONLY | EXCLUSIVE));
    if (this.#hold === undefined) whenFree(() => writeFileSync(this.file, ''));
    else writeFileSync(this.#hold, HELD);
  }

  withdraw(): void {
    if (this.#hold !== undefined) closeSync(this.#hold);
    this.#hold = undefined;
    discard(this.file);
  }
}
