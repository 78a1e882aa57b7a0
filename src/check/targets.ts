import { UserError } from '../base/errors.js';
import type { PushedRef } from '../git/pushed-refs.js';
import {
  findCommit,
  findDefaultBranch,
  isShallowClone,
  mergeBase,
  type NamedCommit,
  objectExists,
  parentsOfNextCommit,
  publishedAncestors,
  requireCommit,
} from '../git/refs.js';
import { indexSnapshot, workTreeSnapshot } from '../git/snapshot.js';
import { requireRepository } from '../git/workspace.js';
import type { Target } from './audit.js';
import type { BaseCommit } from './baseline.js';
import type { Session } from './session.js';

// Which snapshots each command compares.

export interface VerifyScope {
  staged?: boolean | undefined;
  rev?: string | undefined;
  base?: string | undefined;
}

export function upstreamOf({ workspace, settings, notes }: Session): NamedCommit | undefined {
  const upstream = workspace.repository && findDefaultBranch(workspace.root, settings.defaultBranch);
  if (workspace.repository && !upstream && settings.defaultBranch) {
    notes.add(
      `numbers were not compared with the default branch: \`defaultBranch\` is ${settings.defaultBranch}, which this clone does not have`,
    );
  }
  return upstream;
}

function forkPoint({ workspace, notes }: Session, branch: NamedCommit, tips: readonly string[]): BaseCommit {
  const commit = mergeBase(workspace.root, branch.commit, tips);
  if (commit) return { commit, isAncestor: true };
  // In a full clone nothing is missing: the two just share no history, as with `gh-pages`.
  if (isShallowClone(workspace.root))
    notes.add(
      `there is no merge base with ${branch.name} in this shallow clone (\`git fetch --unshallow\` gets it), so findings were compared with its tip, and deleted records were not looked for`,
    );
  return { commit: branch.commit, isAncestor: false };
}

export function verifyTarget(session: Session, { staged, rev, base }: VerifyScope): Target {
  const { workspace } = session;
  const { root, repository } = workspace;
  if (staged && rev !== undefined) throw new UserError('--staged and --rev cannot be combined');
  if (staged || rev !== undefined || base !== undefined)
    requireRepository(workspace, staged ? '--staged' : rev ? '--rev' : '--base');
  const commit = rev === undefined ? undefined : requireCommit(root, rev, '--rev');
  const branch = base === undefined ? undefined : { name: base, commit: requireCommit(root, base, '--base') };
  const tips = commit ? [commit] : repository ? parentsOfNextCommit(repository) : [];
  return {
    snapshot: commit ? session.commit(commit) : staged ? indexSnapshot(root) : workTreeSnapshot(workspace),
    tips,
    bases: branch && [forkPoint(session, branch, tips)],
    upstream: upstreamOf(session) ?? branch,
  };
}

export function commitTarget(session: Session): Target {
  const repository = requireRepository(session.workspace, 'a commit hook');
  const tips = parentsOfNextCommit(repository);
  return {
    snapshot: indexSnapshot(repository.root),
    tips,
    bases: tips.map((commit) => ({ commit, isAncestor: true })),
    upstream: upstreamOf(session),
  };
}

/** Undefined when the ref leads to no commit, as a tag on a blob does. */
export function pushTarget(
  session: Session,
  { local, remote, remoteRef, remoteName }: PushedRef,
  upstream: NamedCommit | undefined,
): Target | undefined {
  const { root } = session.workspace;
  const tip = findCommit(root, local);
  if (!tip) {
    if (objectExists(root, local)) return undefined;
    throw new UserError(`git cannot read ${local}, which is pushed to ${remoteRef}`, 'run `git fsck`');
  }
  const remoteTip = remote && findCommit(root, remote);
  if (remote && !remoteTip)
    session.notes.add(
      `the remote's ${remoteRef} is at a commit that this clone does not have, so it could not be compared`,
    );
  const pushedTo = remoteName ?? upstream?.name.split('/')[0];
  const isDefaultBranch = upstream?.name === `${pushedTo}/${remoteRef.replace('refs/heads/', '')}`;
  const fork = upstream && forkPoint(session, upstream, [tip]);
  // A push answers only for commits that no remote has yet. The default branch is stricter: no other branch of its remote excuses it.
  const published = publishedAncestors(root, tip, isDefaultBranch && remoteTip ? pushedTo : undefined);
  const candidates: BaseCommit[] = [
    ...(remoteTip ? [{ commit: remoteTip, isAncestor: mergeBase(root, remoteTip, [tip]) === remoteTip }] : []),
    ...published.map((commit) => ({ commit, isAncestor: true })),
    ...(fork ? [fork] : []),
  ];
  const bases = [...new Map(candidates.map((base) => [base.commit, base])).values()];
  // A push to the default branch replaces what is there, so nothing on it can collide.
  return { snapshot: session.commit(tip), tips: [tip], bases, upstream: isDefaultBranch ? undefined : upstream };
}
