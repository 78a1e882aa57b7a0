import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, orElse, UserError } from '../../base/errors.js';
import type { Waiter } from '../repo.js';

// Each process that wants the lock writes a ticket under a name of its own, and holds the lock once it sees no other.
// A dead process's ticket can be deleted by anyone, with no race over who takes its place.

/** How long to wait for one holder, and to believe in one whose process cannot be seen. */
const PATIENCE_MS = 60_000;
const ANNOUNCE_AFTER_MS = 2000;

/** When the process started, which tells it from a later one with its id. Empty once it has died, and off Linux. */
function birthOf(pid: number | string): string {
  const [state, ...fields] = orElse('', () => readFileSync(`/proc/${pid}/stat`, 'latin1'))
    .replace(/^.*\) /s, '')
    .split(' ');
  return state === 'Z' ? '' : (fields[18] ?? '');
}

/** Process ids mean something only within one host and one container. */
function machineName(): string {
  const where = hostname() + orElse('', () => readlinkSync('/proc/self/ns/pid'));
  return createHash('sha1').update(where).digest('hex').slice(0, 8);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function isAlive(ticket: string, here: string): boolean {
  const [machine, pid = '', birth] = ticket.split('.').slice(-3);
  if (machine === here && !isRunning(Number(pid))) return false;
  if (machine === here && birth !== '0' && statSync(`/proc/${pid}`, { throwIfNoEntry: false }))
    return birthOf(pid) === birth;
  return Math.abs(Date.now() - (statSync(ticket, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < PATIENCE_MS;
}

/** Waits for the lock whose tickets begin with this path, and gives the function that releases it. */
export async function acquireLock(prefix: string, waiter?: Waiter): Promise<() => void> {
  const [folder, here, started] = [dirname(prefix), machineName(), Date.now()];
  const ticket = [prefix, started, here, process.pid, birthOf(process.pid) || 0].join('.');
  const release = (): void => rmSync(ticket, { force: true });
  const rivals = (): string[] =>
    readdirSync(folder)
      .filter((name) => name.startsWith(`${basename(prefix)}.`))
      .map((name) => join(folder, name))
      .filter((other) => {
        if (other === ticket || isAlive(other, here)) return other !== ticket;
        rmSync(other, { force: true });
        return false;
      })
      .sort();
  let waiting = { rival: '', since: started, isAnnounced: false };
  try {
    for (;;) {
      writeFileSync(ticket, '');
      const [rival] = rivals();
      if (!rival) return release;
      // Of two that see each other, the later steps back.
      if (rival < ticket) release();
      if (rival !== waiting.rival) waiting = { ...waiting, rival, since: Date.now() };
      if (Date.now() - waiting.since > PATIENCE_MS * 1.1)
        throw new UserError(
          `another adr-guard (process ${rival.split('.').at(-2)}) is still editing this clone, so nothing was changed`,
          'let it finish or end it, and run this again',
        );
      if (!waiting.isAnnounced && Date.now() - started > ANNOUNCE_AFTER_MS) {
        waiting.isAnnounced = true;
        waiter?.say('waiting for another edit of this clone to end');
      }
      await sleep(20 + Math.random() * 40);
      waiter?.interrupt.throwIfAborted();
    }
  } catch (error) {
    if (existsSync(ticket)) release();
    throw error;
  }
}
