import { only } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import type { PushedRef } from '../../repo/git/pushed-refs.js';
import type { NamedCommit } from '../../repo/git/refs.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import type { Conclusion } from '../../report/report.js';
import { Scope } from '../read/scope.js';
import { trySettings } from '../read/settings.js';
import { type Run, requireHistory } from '../run.js';
import { baseAt } from './baseline.js';
import { loosenedNote } from './loosened.js';
import { checkRefs, refName, refTarget, withOlderCommits } from './push.js';
import type { Target } from './targets.js';

// The server's side of a push. No ref has moved yet, so the branches are what was accepted before.

function updateOf(refs: readonly PushedRef[], branch: string | undefined): PushedRef | undefined {
  return branch === undefined ? undefined : refs.find(({ remoteRef }) => remoteRef === `refs/heads/${branch}`);
}

/** The ref of this push that will be the branch that the config is read from. */
function nextDefault(
  history: History,
  refs: readonly PushedRef[],
  standing: string | undefined,
): PushedRef | undefined {
  return updateOf(
    refs,
    history.ownDefaultNames().find((name) => name === standing || updateOf(refs, name)),
  );
}

function configFault({ repo }: Run, tree: Tree): UserError | undefined {
  const settings = trySettings(repo, tree);
  if (settings instanceof UserError) return settings;
  if (!settings.dirs || new Scope(settings).discover(tree).candidates.length) return undefined;
  return new UserError(`there are no records in ${settings.dirs.join(', ')}`, 'set `dirs` to where the log is now');
}

/** The config that this push brings will judge the next one, so it has to work. */
function checkIncomingConfig(run: Run, history: History, refs: readonly PushedRef[]): void {
  const pushed = nextDefault(history, refs, history.ownDefaultBranch()?.name);
  if (!pushed) return;
  const [before, now] = [run.repo.workTree(), history.tree(pushed.local)];
  const fault = configFault(run, now);
  if (fault && !configFault(run, before))
    throw new UserError(
      `this push would break the config on ${refName(pushed)}: ${fault.message}`,
      fault.remedy ?? 'mend it, commit, and push again',
    );
  if (before.commit) run.notes.add(...loosenedNote(run, before, now, 'from the next push on, this one'));
}

export async function checkReceived(run: Run, refs: readonly PushedRef[]): Promise<Conclusion> {
  const history = requireHistory(run.repo, 'pre-receive');
  checkIncomingConfig(run, history, refs);
  const standing = history.ownDefaultBranch(run.settings.defaultBranch);
  const lead = standing
    ? updateOf(refs, standing.name)
    : (nextDefault(history, refs, undefined) ?? only(refs.filter((ref) => ref.remoteRef.startsWith('refs/heads/'))));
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
  // The pusher sets a commit's date, so age excuses a fault only until there is something to compare with.
  const widened = (target: Target): Target =>
    standing || target.tips.some((tip) => history.receivedAncestors(tip).length)
      ? target
      : withOlderCommits(run, target, true);
  const conclusion = await checkRefs(run, refs, targetOf, widened);
  if (conclusion.findings.some(({ rule }) => rule === 'duplicate-number'))
    run.notes.add('run `git fetch` before you renumber, so that your clone knows which numbers are taken');
  return conclusion;
}
