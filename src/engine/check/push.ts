import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import type { PushedRef } from '../../repo/git/pushed-refs.js';
import type { NamedCommit } from '../../repo/git/refs.js';
import type { Conclusion } from '../../report/report.js';
import { followMovedLogs, requireRecords } from '../read/versions.js';
import { type Run, requireHistory } from '../run.js';
import { type Audit, audit, identityOf } from './audit.js';
import { type BaseCommit, baseAt } from './baseline.js';
import { conclude } from './checks.js';
import { downgradeToWarning } from './run-rules.js';
import { type CheckTarget, forkPoint, upstreamOf } from './targets.js';

/** What the receiving repository already has, apart from the previous tip of the pushed ref. */
interface Destination {
  upstream: NamedCommit | undefined;
  isDefaultBranch: boolean;
  /** The ancestors of `tip` that the receiver has already accepted, to use as bases. */
  accepted(tip: string, remoteTip: string | undefined): BaseCommit[];
}

/**
 * Picks the tree and the bases for one pushed ref. Returns undefined if the ref points to no
 * commit, like a tag on a blob.
 */
export function refTarget(run: Run, pushed: PushedRef, destination: Destination): CheckTarget | undefined {
  const { local, remote, remoteRef } = pushed;
  const { upstream, isDefaultBranch, accepted } = destination;
  const history = requireHistory(run.repo, 'a push');
  const tip = history.findCommit(local);
  if (!tip) {
    if (history.hasObject(local)) return undefined;
    throw new UserError(`git cannot read ${local}, which is pushed to ${remoteRef}`, 'run `git fsck`');
  }
  const remoteTip = remote && history.findCommit(remote);
  if (remote && !remoteTip && !history.hasObject(remote))
    run.notes.add(
      `the remote's ${remoteRef} is at a commit that this clone does not have, so it could not be compared; run \`git fetch\``,
    );
  const replaced = remoteTip
    ? baseAt(history, remoteTip, history.mergeBase(remoteTip, [tip]) === remoteTip)
    : undefined;
  const fork = upstream && forkPoint(run, history, upstream, [tip]);
  const others = accepted(tip, remoteTip).filter(({ commit }) => commit !== remoteTip);
  const candidates = [replaced, ...others, fork].filter((base) => base !== undefined);
  const start = isDefaultBranch && replaced?.isAncestor ? replaced : (fork ?? replaced);
  const branchBase = remoteRef.startsWith('refs/heads/') ? start : undefined;
  const bases = [...new Map(candidates.map((base) => [base.commit, base])).values()];
  // A push to the default branch replaces what is there, so nothing on it can collide.
  return { tree: history.tree(tip), tips: [tip], bases, branchBase, upstream: isDefaultBranch ? undefined : upstream };
}

export function pushTarget(run: Run, pushed: PushedRef, upstream?: NamedCommit): CheckTarget | undefined {
  const history = requireHistory(run.repo, 'pre-push');
  const pushedTo = pushed.remoteName ?? upstream?.name.split('/')[0];
  const isDefaultBranch = upstream?.name === `${pushedTo}/${pushed.remoteRef.replace('refs/heads/', '')}`;
  // A bare clone has no remote-tracking refs, so compare its other branches with its own default branch.
  const own = upstream || run.repo.checkout ? undefined : history.ownDefaultBranch(run.settings.defaultBranch);
  const isOwn = [pushed.localRef, pushed.remoteRef].some((ref) => ref === 'HEAD' || ref === `refs/heads/${own?.name}`);
  return refTarget(run, pushed, {
    upstream: upstream ?? (isOwn ? undefined : own),
    isDefaultBranch,
    // A push is blamed only for commits that no remote has yet. A push to the default branch is stricter: commits that
    // are only on other branches of the same remote still count as new.
    accepted(tip, remoteTip) {
      const isForeign = Boolean(isDefaultBranch && remoteTip);
      const published = history.publishedAncestors(tip, isForeign ? pushedTo : undefined);
      const excuse = isForeign ? 'it comes from a commit of another remote' : undefined;
      return published.map((commit) => ({ ...baseAt(history, commit), excuse }));
    },
  });
}

/** Audits a pushed ref. A problem that only a base with an `excuse` already had is shown as a warning, not hidden. */
async function auditPush(run: Run, target: CheckTarget): Promise<Audit> {
  const excused = await audit(run, target);
  const own = target.bases?.filter(({ excuse }) => !excuse);
  if (own?.length === target.bases?.length) return excused;
  const strict = await audit(run, { ...target, bases: own });
  const shown = new Set(excused.verdicts.map(identityOf));
  const inherited = strict.verdicts.filter((verdict) => !shown.has(identityOf(verdict)));
  const reason = unique(target.bases?.flatMap(({ excuse }) => excuse ?? []) ?? []).join(', or ');
  const downgraded = inherited.map((verdict) => downgradeToWarning(verdict, reason));
  return { ...strict, verdicts: [...excused.verdicts, ...downgraded] };
}

/**
 * Adds the commits from before the hooks were installed to the target's bases. Their problems are hidden on a first
 * push, and are warnings on later pushes.
 */
export function withOlderCommits({ repo }: Run, target: CheckTarget, isFirstPush: boolean): CheckTarget {
  const { tips, bases = [] } = target;
  const history = requireHistory(repo, 'a push');
  const known = bases.map(({ commit }) => commit);
  const older = (repo.commitsBeforeHooks?.(tips[0] ?? '', known, isFirstPush) ?? []).map(
    ({ commit, isAncestor, isProven }) => ({
      ...baseAt(history, commit, isAncestor),
      excuse: isProven && isFirstPush ? undefined : `it ${isProven ? 'is' : 'may be'} older than the hooks`,
    }),
  );
  return older.length ? { ...target, bases: [...bases, ...older] } : target;
}

/** True if the remote already has the pushed commit, as is the case for most tags. */
const bringsNothing = ({ tips, bases }: CheckTarget): boolean =>
  Boolean(bases?.some(({ commit, excuse }) => commit === tips[0] && !excuse));

const BRANCH_OR_TAG_PREFIX = /^refs\/(?:heads|tags)\//;

export function refName({ localRef, remoteRef }: PushedRef): string {
  return (localRef.startsWith('refs/') ? localRef : remoteRef).replace(BRANCH_OR_TAG_PREFIX, '');
}

/**
 * Checks each pushed ref. `widened` adds bases that are slow to find, so it is called only if the ref has no
 * base or would be blocked.
 */
export async function checkRefs(
  run: Run,
  refs: readonly PushedRef[],
  targetOf: (pushed: PushedRef) => CheckTarget | undefined,
  widened: (target: CheckTarget) => CheckTarget,
): Promise<Conclusion> {
  const conclusions: Conclusion[] = [];
  for (const pushed of refs) {
    const usual = targetOf(pushed);
    const target = usual && !usual.bases?.length ? widened(usual) : usual;
    if (!target || bringsNothing(target)) continue;
    const configured = await followMovedLogs(run, target.tree);
    // On a server, add a note instead of failing, because only a push can fix the config.
    if (configured && !run.repo.checkout && !configured.records.length)
      run.notes.add(`nothing was checked, since there are no records in ${run.scope.dirs?.join(', ')}`);
    else if (configured && !configured.absent.length) requireRecords(run, configured);
    let result = await auditPush(run, target);
    const isBlocked = result.verdicts.some(({ severity }) => severity === 'error');
    const wider = isBlocked && usual?.bases?.length ? widened(target) : target;
    if (wider !== target) result = await auditPush(run, wider);
    if (isBlocked && !target.bases?.length)
      run.notes.add(
        `every commit of ${refName(pushed)} is newer than the hooks, so every finding counts as new; to publish an old log as it is, push once with --no-verify`,
      );
    conclusions.push(conclude(run, result, refName(pushed)));
  }
  run.facts.save();
  return {
    records: conclusions.reduce((most, { records }) => Math.max(most, records), 0),
    existing: conclusions.reduce((sum, { existing }) => sum + existing, 0),
    findings: conclusions.flatMap(({ findings }) => findings),
  };
}

export function checkPush(run: Run, refs: readonly PushedRef[]): Promise<Conclusion> {
  const upstream = refs.length ? upstreamOf(run) : undefined;
  return checkRefs(
    run,
    refs,
    (pushed) => pushTarget(run, pushed, upstream),
    (target) => withOlderCommits(run, target, !target.bases?.some(({ isAncestor }) => isAncestor)),
  );
}
