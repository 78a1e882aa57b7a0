import { UserError } from '../../base/errors.js';
import { action, remedy } from '../../base/remedy.js';
import { trySettings } from '../../repo/config/load.js';
import type { PushedRef } from '../../repo/git/pushed-refs.js';
import type { NamedCommit } from '../../repo/git/refs.js';
import type { History } from '../../repo/repo.js';
import type { Conclusion } from '../../report/report.js';
import { type Run, requireHistory } from '../run.js';
import { baseAt } from './baseline.js';
import { loosenedNote } from './loosened.js';
import { checkRefs, refName, refTarget } from './push.js';
import type { Target } from './targets.js';

// The server's side of a push. No ref has moved yet, so the branches are what was accepted before.

function updateOf(refs: readonly PushedRef[], branch: string | undefined): PushedRef | undefined {
  return branch === undefined ? undefined : refs.find(({ remoteRef }) => remoteRef === `refs/heads/${branch}`);
}

/** The config that this push brings will judge the next one, so it has to be readable. */
function checkIncomingConfig({ notes }: Run, history: History, refs: readonly PushedRef[]): void {
  const branch = history.ownDefaultBranch();
  const tip = history.findCommit(updateOf(refs, branch?.name)?.local ?? '');
  if (!branch || !tip) return;
  const [before, now] = [history.tree(branch.commit), history.tree(tip)];
  const incoming = trySettings(now);
  if (incoming instanceof UserError && !(trySettings(before) instanceof UserError))
    throw new UserError(
      `this push would break the config on ${branch.name}: ${incoming.message}`,
      incoming.remedy ?? 'mend it, commit, and push again',
    );
  notes.add(...loosenedNote(before, now, 'from the next push on, this one'));
}

export function checkReceived(run: Run, refs: readonly PushedRef[]): Promise<Conclusion> {
  const history = requireHistory(run.repo, 'pre-receive');
  checkIncomingConfig(run, history, refs);
  const standing = history.ownDefaultBranch(run.settings.defaultBranch);
  const lead = standing
    ? updateOf(refs, standing.name)
    : (updateOf(refs, 'main') ?? updateOf(refs, 'master') ?? refs.find((ref) => ref.remoteRef.includes('/heads/')));
  // The other refs are held against the default branch as this push leaves it, so that its findings are given once.
  const incoming: NamedCommit | undefined = lead && { name: refName(lead), commit: lead.local };

  const targetOf = (pushed: PushedRef): Target | undefined => {
    const isDefaultBranch = pushed === lead && standing !== undefined;
    return refTarget(run, pushed, {
      upstream: pushed === lead ? standing : (incoming ?? standing),
      isDefaultBranch,
      accepted: (tip) => (isDefaultBranch ? [] : history.receivedAncestors(tip).map((held) => baseAt(history, held))),
    });
  };
  return checkRefs(
    run,
    refs,
    targetOf,
    (ref) =>
      remedy`this repository has none of the history of ${ref}, so every finding counts as new; to take in an old log as it is, its operator runs ${action('init', '--uninstall')} before the push, and ${action('init')} after it`,
  );
}
