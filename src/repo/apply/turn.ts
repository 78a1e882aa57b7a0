import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../base/errors.js';
import type { FileChange } from '../../edit/draft.js';
import { findCommit } from '../../git/refs.js';
import type { Workspace } from '../../git/workspace.js';
import { stateFolder } from '../state-folder.js';
import { applyChanges, recover } from './apply.js';
import { Journal } from './journal.js';
import { acquireLock } from './lock.js';

export type Write = (changes: readonly FileChange[], alsoIn?: readonly string[]) => void;

export interface Waiter {
  interrupt: AbortSignal;
  /** For what must be said at once, whatever becomes of the command. */
  say(note: string): void;
}

/** The lock is the clone's, and the journal the worktree's. Without a git folder to write in, they are the user's. */
function* places({ root, repository }: Workspace): Generator<() => { lock: string; journal: string }> {
  if (repository)
    yield () => ({
      lock: join(repository.commonDir, 'adr-guard-lock'),
      journal: join(repository.gitDir, 'adr-guard-journal'),
    });
  yield () => {
    const folder = join(stateFolder(), 'edits');
    const inState = (path: string, kind: string): string =>
      join(folder, `${createHash('sha256').update(path).digest('hex').slice(0, 32)}-${kind}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return { lock: inState(repository?.commonDir ?? root, 'lock'), journal: inState(root, 'journal') };
  };
}

async function lockIn(
  workspace: Workspace,
  { interrupt, say }: Waiter,
): Promise<{ release?: () => void; file?: string }> {
  for (const place of places(workspace)) {
    try {
      const { lock, journal } = place();
      const release = await acquireLock(lock, interrupt, () => say('waiting for another edit of this clone to end'));
      return { release, file: journal };
    } catch (error) {
      if (!codeOf(error)) throw error;
    }
  }
  say('there is no folder to keep a lock in, so other edits will not wait for this one');
  return {};
}

/** Runs `work`, from its first read to its write, while no other edit of this clone does. */
export async function inTurn<Result>(
  workspace: Workspace,
  waiter: Waiter,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  const { root, repository } = workspace;
  const { release, file } = await lockIn(workspace, waiter);
  try {
    const site = { root, head: repository && findCommit(root, 'HEAD'), journal: new Journal(file) };
    const recovered = recover(site);
    if (recovered) waiter.say(recovered);
    return await work((changes, alsoIn) => applyChanges(site, changes, alsoIn));
  } finally {
    release?.();
  }
}
