import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import type { NamedCommit } from '../../repo/git/refs.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import { followMovedLogs, readLogs, type Version } from '../read/versions.js';
import { type Run, requireGit, requireHistory } from '../run.js';
import { type BaseCommit, baseAt } from './baseline.js';

// Picks the trees that each command compares.

/** A tree to check, and the commits to compare it with. */
export interface CheckTarget {
  tree: Tree;
  /** The tree's own commit or, if it is not committed yet, the parents of its future commit. */
  tips: readonly string[];
  /** Undefined if there is no change to check, as in `verify` without options. Empty if everything is new. */
  bases?: readonly BaseCommit[];
  /** The commit where the branch began. Set only if a whole branch is checked. */
  branchBase?: BaseCommit;
  upstream: NamedCommit | undefined;
  /** True if the user asked for drift. Drift is then checked even without a change, and fails `--strict`. */
  asksDrift?: boolean;
}

export interface VerifyScope {
  staged?: boolean;
  rev?: string;
  base?: string;
  drift?: boolean;
  /** True if the folders were given for this run only, so a suggested command may not find them. */
  namesFolders?: boolean;
}

function requireCommit(history: History, revision: string, flag: string): string {
  const commit = history.findCommit(revision);
  if (!commit)
    throw new UserError(
      `${flag} ${revision} names no commit in this clone`,
      'a check never fetches: check the name, or run `git fetch origin <branch>:refs/remotes/origin/<branch>`',
    );
  return commit;
}

/** Reads the logs of a commit. Throws if they contain no records. */
export async function readRevision(run: Run, revision: string): Promise<Version> {
  const history = requireHistory(run.repo, '--rev');
  const tree = history.tree(requireCommit(history, revision, '--rev'));
  await followMovedLogs(run, tree);
  return readLogs(run, tree);
}

export function upstreamOf({ repo: { history }, settings, notes }: Run): NamedCommit | undefined {
  const upstream = history?.defaultBranch(settings.defaultBranch);
  if (history && !upstream && settings.defaultBranch) {
    notes.add(
      `numbers were not compared with the default branch: \`defaultBranch\` is ${settings.defaultBranch}, which this clone does not have`,
    );
  }
  return upstream;
}

export function forkPoint({ notes }: Run, history: History, branch: NamedCommit, tips: readonly string[]): BaseCommit {
  const commit = history.mergeBase(branch.commit, tips);
  // In a full clone, a missing merge base needs no note: the branches just share no history, as with `gh-pages`.
  if (!commit && history.isShallow())
    notes.add(
      `there is no merge base with ${branch.name} in this shallow clone (\`git fetch --unshallow\` gets it), so findings were compared with its tip, and deleted records were not looked for`,
    );
  return baseAt(history, commit ?? branch.commit, commit !== undefined);
}

/** Picks the target of `verify`. `workTree` is checked unless `staged` or `rev` selects another tree. */
export function verifyTarget(
  run: Run,
  { staged, rev, base, drift: asksDrift }: VerifyScope,
  workTree = run.repo.workTree(),
): CheckTarget {
  if (staged && rev !== undefined) throw new UserError('--staged and --rev cannot be combined');
  const { repo, settings } = run;
  const own = repo.checkout ? undefined : repo.history?.ownDefaultBranch(settings.defaultBranch);
  const heads = (): string[] => repo.checkout?.nextParents() ?? (workTree.commit ? [workTree.commit] : []);
  if (!staged && rev === undefined && base === undefined)
    return { tree: workTree, tips: heads(), upstream: own ?? upstreamOf(run), asksDrift };
  const index = staged ? requireGit(repo, '--staged').checkout.staged() : undefined;
  const history = requireHistory(repo, rev ? '--rev' : '--base');
  const commit = rev === undefined ? undefined : requireCommit(history, rev, '--rev');
  const branch = base === undefined ? undefined : { name: base, commit: requireCommit(history, base, '--base') };
  const tips = commit ? [commit] : heads();
  const branchBase = branch && forkPoint(run, history, branch, tips);
  return {
    tree: commit ? history.tree(commit) : (index ?? workTree),
    tips,
    bases: branchBase && [branchBase],
    branchBase,
    upstream: own ?? upstreamOf(run) ?? branch,
    asksDrift,
  };
}

export function commitTarget(run: Run): CheckTarget {
  const { history, checkout } = requireGit(run.repo, 'a commit hook');
  const tips = checkout.nextParents();
  const atInstall = tips.length ? undefined : checkout.uncommittedAtInstall();
  const bases = atInstall ? [baseAt(history, atInstall, false)] : tips.map((commit) => baseAt(history, commit));
  return { tree: checkout.staged(), tips, bases, upstream: upstreamOf(run) };
}

/** The paths of the records that these targets add or change, for the operator commands. No file is parsed. */
export function touchedRecords({ repo, scope }: Run, targets: readonly CheckTarget[]): string[] {
  return unique(
    targets.flatMap(({ tree, bases, tips }) => {
      const earlier = (bases?.map((base) => base.tree) ?? tips.flatMap((tip) => repo.history?.tree(tip) ?? [])).map(
        (other) => other.list().files,
      );
      const paths = scope.discover(tree).candidates.map(({ path }) => path);
      return paths.filter((path) => !earlier.some((files) => files.get(path) === tree.list().files.get(path)));
    }),
  );
}
