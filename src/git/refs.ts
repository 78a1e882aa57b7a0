import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { askGit, git, splitOutput, tryGit } from './run.js';
import type { Repository } from './workspace.js';

export interface NamedCommit {
  name: string;
  commit: string;
}

export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Undefined when the revision is unknown here, or leads to no commit. */
export function findCommit(root: string, revision: string): string | undefined {
  const { status, stdout } = tryGit(root, [
    'rev-parse',
    '--quiet',
    '--verify',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  const commit = stdout.toString().trim();
  return status === 0 && OBJECT_ID.test(commit) ? commit : undefined;
}

export function requireCommit(root: string, revision: string, flag: string): string {
  const commit = findCommit(root, revision);
  if (!commit)
    throw new UserError(
      `${flag} ${revision} names no commit in this clone`,
      'adr-guard never fetches: check the name, or run `git fetch origin <branch>:refs/remotes/origin/<branch>`',
    );
  return commit;
}

/** The best common ancestor of `commit` and a merge of `others`. */
export function mergeBase(root: string, commit: string, others: readonly string[]): string | undefined {
  if (others.includes(commit)) return commit;
  return others.length ? askGit(root, ['merge-base', commit, ...others]) : undefined;
}

export function isShallowClone(root: string): boolean {
  return askGit(root, ['rev-parse', '--is-shallow-repository']) === 'true';
}

/** HEAD, and the other side of a merge in progress. Empty before the first commit. */
export function parentsOfNextCommit({ root, gitDir }: Repository): string[] {
  const mergeHead = join(gitDir, 'MERGE_HEAD');
  // A clean merge has no MERGE_HEAD yet, and names its parents in the environment.
  const merging = existsSync(mergeHead)
    ? readFileSync(mergeHead, 'utf8').split('\n')
    : Object.keys(process.env).flatMap((name) => /^GITHEAD_(.*)/i.exec(name)?.[1]?.toLowerCase() ?? []);
  const others = merging.filter((id) => OBJECT_ID.test(id)).flatMap((id) => findCommit(root, id) ?? []);
  const head = askGit(root, ['rev-parse', '--quiet', '--verify', 'HEAD']);
  return unique([...(head ? [head] : []), ...others]);
}

const USUAL_DEFAULTS = ['origin/HEAD', 'origin/main', 'origin/master'];

export function findDefaultBranch(root: string, configured: string | undefined): NamedCommit | undefined {
  const names = configured ? [`origin/${configured}`, configured.replace(/^refs\/remotes\//, '')] : USUAL_DEFAULTS;
  const format = '--format=%(refname) %(objectname) %(symref)';
  const refs = splitOutput(
    git(root, ['for-each-ref', format, ...names.map((name) => `refs/remotes/${name}`)]),
    '\n',
  ).map((line) => line.split(' '));
  for (const name of names) {
    const [ref, commit, target] = refs.find(([found]) => found === `refs/remotes/${name}`) ?? [];
    if (ref && commit) return { name: (target || ref).replace('refs/remotes/', ''), commit };
  }
  const commit = configured && findCommit(root, configured);
  return commit ? { name: configured, commit } : undefined;
}

/** Where the history of `tip` meets commits that some remote already has. */
export function publishedAncestors(root: string, tip: string, exceptRemote?: string): string[] {
  const except = exceptRemote ? [`--exclude=${exceptRemote}/*`] : [];
  const lines = splitOutput(git(root, ['rev-list', '--boundary', tip, '--not', ...except, '--remotes']), '\n');
  return lines.length
    ? lines
        .filter((line) => line.startsWith('-'))
        .map((line) => line.slice(1))
        .slice(0, 8)
    : [tip];
}

/** Lists the paths that each commit, or pair of commits, on stdin changes. */
export const DIFF_NAMES = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames'];

/** Every path that a commit in `tips`, and not in `base`, added or changed under these folders. */
export function pathsTouchedSince(
  root: string,
  base: string,
  tips: readonly string[],
  folders: readonly string[],
): Set<string> {
  const commits = git(root, ['rev-list', ...tips, `^${base}`]).toString();
  const args = [...DIFF_NAMES, '--', ...folders.map((folder) => folder || '.')];
  return new Set(splitOutput(git(root, args, commits), '\0'));
}

export function objectExists(root: string, revision: string): boolean {
  return tryGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${revision}^{object}`]).status === 0;
}
