import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../base/errors.js';
import { findCommit } from '../git/refs.js';
import type { Waiter, Work } from '../repo.js';
import { stateFolder } from '../state-folder.js';
import type { Workspace } from '../workspace.js';
import { applyChanges, recover } from './apply.js';
import { Journal } from './journal.js';
import { acquireLock } from './lock.js';

/**
 * Yields the possible paths of the lock and the journal, best first. A clone has one lock, and each worktree has its
 * own journal. If there is no writable git folder, both go in the user's state folder.
 */
function* lockLocations({ root, env, repository }: Workspace): Generator<() => { lock: string; journal: string }> {
  if (repository)
    yield () => ({
      lock: join(repository.commonDir, 'adr-guard-lock'),
      journal: join(repository.gitDir, 'adr-guard-journal'),
    });
  yield () => {
    const folder = join(stateFolder(env), 'edits');
    const inState = (path: string, kind: string): string =>
      join(folder, `${createHash('sha256').update(path).digest('hex').slice(0, 32)}-${kind}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return { lock: inState(repository?.commonDir ?? root, 'lock'), journal: inState(root, 'journal') };
  };
}

async function lockIn(workspace: Workspace, waiter?: Waiter): Promise<{ release?: () => void; file?: string }> {
  for (const place of lockLocations(workspace)) {
    try {
      const { lock, journal } = place();
      return { release: await acquireLock(lock, waiter), file: journal };
    } catch (error) {
      if (!codeOf(error)) throw error;
    }
  }
  waiter?.say('there is no folder to keep a lock in, so other edits will not wait for this one');
  return {};
}

/** Runs `work` while holding the clone's edit lock, after recovering from any earlier edit that was killed. */
export async function runWithEditLock<Result>(
  workspace: Workspace,
  work: Work<Result>,
  waiter?: Waiter,
): Promise<Result> {
  const { root, repository } = workspace;
  const { release, file } = await lockIn(workspace, waiter);
  try {
    const say = (note: string): void => waiter?.say(note);
    const context = { root, head: repository && findCommit(repository, 'HEAD'), journal: new Journal(file), say };
    const recovered = recover(context);
    if (recovered) say(recovered);
    return await work((changes, alsoIn) => applyChanges(context, changes, alsoIn));
  } finally {
    release?.();
  }
}
