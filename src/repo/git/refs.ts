import { askGit, type GitPlace, gitLines, tryGit } from './run.js';

export interface NamedCommit {
  name: string;
  commit: string;
}

export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

export function findObject(at: GitPlace, revision: string): string | undefined {
  // Git would parse a leading dash as an option, and `rev-parse` supports `--end-of-options` only from git 2.30.
  if (revision.startsWith('-')) return undefined;
  const { status, stdout } = tryGit(at, ['rev-parse', '--quiet', '--verify', revision]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** Returns the commit id of a revision. Undefined if this clone does not know it, or it does not point to a commit. */
export function findCommit(at: GitPlace, revision: string): string | undefined {
  const id = findObject(at, `${revision}^{commit}`);
  return id && OBJECT_ID.test(id) ? id : undefined;
}

/** Returns the first of `names` that exists as a ref under `folder`, such as "refs/heads/". */
function firstRef(at: GitPlace, folder: string, names: readonly string[]): NamedCommit | undefined {
  const wanted = names.map((name) => folder + name);
  const lines = gitLines(at, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...wanted]);
  for (const name of wanted) {
    const [ref, commit, target] = lines.find((line) => line.startsWith(`${name} `))?.split(' ') ?? [];
    if (ref && commit) return { name: (target || ref).replace(folder, ''), commit };
  }
  return undefined;
}

const USUAL_DEFAULTS = ['origin/HEAD', 'origin/main', 'origin/master'];

const REMOTE_REF_PREFIX = /^refs\/remotes\//;

export function findDefaultBranch(at: GitPlace, configured: string | undefined): NamedCommit | undefined {
  const names = configured ? [`origin/${configured}`, configured.replace(REMOTE_REF_PREFIX, '')] : USUAL_DEFAULTS;
  const tracking = firstRef(at, 'refs/remotes/', names);
  if (tracking || !configured) return tracking;
  const commit = findCommit(at, configured);
  return commit ? { name: configured, commit } : undefined;
}

const BRANCH_REF_PREFIX = /^refs\/(?:heads|remotes)\//;

/**
 * Returns the possible local names of the default branch, best first. The configured name may have a remote's prefix,
 * as in "origin/main". On a server, HEAD often names a branch that was never pushed.
 */
export function ownDefaultNames(at: GitPlace, configured?: string): string[] {
  const named = configured?.replace(BRANCH_REF_PREFIX, '');
  const head = askGit(at, ['symbolic-ref', '--quiet', 'HEAD'])?.replace('refs/heads/', '');
  return [named, named?.replace(/^[^/]+\//, ''), head, 'main', 'master'].filter((name) => name !== undefined);
}

export function findOwnDefaultBranch(at: GitPlace, configured?: string): NamedCommit | undefined {
  return firstRef(at, 'refs/heads/', ownDefaultNames(at, configured));
}
