import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../base/errors.js';
import type { Waiter } from '../repo.js';
import { discard, isAlive, PATIENCE_MS, Ticket } from './ticket.js';

// Each process that wants the lock writes a ticket file with a unique name, and has the lock once it sees no other
// ticket. Any process may delete a dead process's ticket, and doing so cannot cause a race for the lock.

const ANNOUNCE_AFTER_MS = 2000;

/** Waits for the lock whose ticket files start with the path `prefix`. Returns a function that releases the lock. */
export async function acquireLock(prefix: string, waiter?: Waiter): Promise<() => void> {
  const [folder, started] = [dirname(prefix), Date.now()];
  const ticket = new Ticket(`${prefix}.${started}`);
  const release = (): void => ticket.withdraw();
  const rivals = (): string[] =>
    readdirSync(folder)
      .filter((name) => name.startsWith(`${basename(prefix)}.`))
      .map((name) => join(folder, name))
      .filter((other) => {
        if (other === ticket.file || isAlive(other)) return other !== ticket.file;
        discard(other);
        return false;
      })
      .sort();
  let waiting = { rival: '', since: started, isAnnounced: false };
  try {
    for (;;) {
      ticket.post();
      const [rival] = rivals();
      if (!rival) return release;
      // If two processes see each other's tickets, the one that started later withdraws its own.
      if (rival < ticket.file) release();
      if (rival !== waiting.rival) waiting = { ...waiting, rival, since: Date.now() };
      if (Date.now() - waiting.since > PATIENCE_MS * 1.1)
        throw new UserError(
          `another adr-guard (process ${rival.split('.').at(-2)}) is still editing this clone, so nothing was changed`,
          `let it finish or end it, and run this again; if that process is not adr-guard, delete ${rival}`,
        );
      if (!waiting.isAnnounced && Date.now() - started > ANNOUNCE_AFTER_MS) {
        waiting.isAnnounced = true;
        waiter?.say('waiting for another edit of this clone to end');
      }
      await sleep(20 + Math.random() * 40);
      waiter?.interrupt.throwIfAborted();
    }
  } catch (error) {
    release();
    throw error;
  }
}
