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
import type { CheckTarget } from './targets.js';

// Checks a push on the server (pre-receive). No ref has moved yet, so the branches still show what was accepted before.

function updateOf(refs: readonly PushedRef[], branch: string | undefined): PushedRef | undefined {
  return branch === undefined ? undefined : refs.find(({ remoteRef }) => remoteRef === `refs/heads/${branch}`);
}

/** The pushed ref that will be the default branch after this push. The config is read from that branch. */
function nextDefault(
  history: History,
  refs: readonly PushedRef[],
  currentDefault: string | undefined,
): PushedRef | undefined {
  return updateOf(
    refs,
    history.ownDefaultNames().find((name) => name === currentDefault || updateOf(refs, name)),
  );
}

function configFault({ repo }: Run, tree: Tree): UserError | undefined {
  const settings = trySettings(repo, tree);
  if (settings instanceof UserError) return settings;
  if (!settings.dirs || new Scope(settings).discover(tree).candidates.length) return undefined;
  return new UserError(`there are no records in ${settings.dirs.join(', ')}`, 'set `dirs` to where the log is now');
}

/** Rejects a push that breaks a working config, since that config will be used to check the next push. */
function checkIncomingConfig(run: Run, history: History, refs: readonly PushedRef[]): void {
  const pushed = nextDefault(history, refs, history.ownDefaultBranch()?.name);
  if (!pushed) return;
  const [before, now] = [run.repo.workTree(), history.tree(pushed.local)];
  const fault = configFault(run, now);
  if (fault && !configFault(run, before))
    throw new UserError(
      `this push would break the config on ${refName(pushed)}: ${fault.message}`,
      fault.remedy ?? 'fix it, commit, and push again',
    );
  if (before.commit) run.notes.add(...loosenedNote(run, before, now, 'this push, with effect from the next one,'));
}

export async function checkReceived(run: Run, refs: readonly PushedRef[]): Promise<Conclusion> {
  const history = requireHistory(run.repo, 'pre-receive');
  checkIncomingConfig(run, history, refs);
  const currentDefault = history.ownDefaultBranch(run.settings.defaultBranch);
  const defaultUpdate = currentDefault
    ? updateOf(refs, currentDefault.name)
    : (nextDefault(history, refs, undefined) ?? only(refs.filter((ref) => ref.remoteRef.startsWith('refs/heads/'))));
  // Compare the other refs with the default branch as it will be after this push, so its findings are reported once.
  const incoming: NamedCommit | undefined = defaultUpdate && {
    name: refName(defaultUpdate),
    commit: defaultUpdate.local,
  };

  const targetOf = (pushed: PushedRef): CheckTarget | undefined => {
    const isDefaultBranch = pushed === defaultUpdate && currentDefault !== undefined;
    return refTarget(run, pushed, {
      upstream: pushed === defaultUpdate ? currentDefault : (incoming ?? currentDefault),
      isDefaultBranch,
      accepted: (tip) => (isDefaultBranch ? [] : history.receivedAncestors(tip).map((held) => baseAt(history, held))),
    });
  };
  // The pusher can fake commit dates, so old commits are excused only while the server has no history to compare with.
  const widened = (target: CheckTarget): CheckTarget =>
    currentDefault || target.tips.some((tip) => history.receivedAncestors(tip).length)
      ? target
      : withOlderCommits(run, target, true);
  const conclusion = await checkRefs(run, refs, targetOf, widened);
  if (conclusion.findings.some(({ rule }) => rule === 'duplicate-number'))
    run.notes.add('run `git fetch` before you renumber, so that your clone knows which numbers are taken');
  return conclusion;
}
