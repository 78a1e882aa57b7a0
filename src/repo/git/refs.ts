import { askGit, type GitPlace, gitLines, tryGit } from './run.js';

export interface NamedCommit {
  name: string;
  commit: string;
}

export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

export function findObject(at: GitPlace, revision: string): string | undefined {
  // Git would take it for an option, and has `--end-of-options` here only from 2.30.
  if (revision.startsWith('-')) return undefined;
  const { status, stdout } = tryGit(at, ['rev-parse', '--quiet', '--verify', revision]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** Undefined when the revision is unknown here, or leads to no commit. */
export function findCommit(at: GitPlace, revision: string): string | undefined {
  const id = findObject(at, `${revision}^{commit}`);
  return id && OBJECT_ID.test(id) ? id : undefined;
}

/** The first of these refs under `folder` that exists. */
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

export function findDefaultBranch(at: GitPlace, configured: string | undefined): NamedCommit | undefined {
  const names = configured ? [`origin/${configured}`, configured.replace(/^refs\/remotes\//, '')] : USUAL_DEFAULTS;
  const tracking = firstRef(at, 'refs/remotes/', names);
  if (tracking || !configured) return tracking;
  const commit = findCommit(at, configured);
  return commit ? { name: configured, commit } : undefined;
}

/** The config names the branch as a clone sees it. HEAD often names one that was never pushed. */
export function ownDefaultNames(at: GitPlace, configured?: string): string[] {
  const named = configured?.replace(/^refs\/(?:heads|remotes)\//, '');
  const head = askGit(at, ['symbolic-ref', '--quiet', 'HEAD'])?.replace('refs/heads/', '');
  return [named, named?.replace(/^[^/]+\//, ''), head, 'main', 'master'].filter((name) => name !== undefined);
}

export function findOwnDefaultBranch(at: GitPlace, configured?: string): NamedCommit | undefined {
  return firstRef(at, 'refs/heads/', ownDefaultNames(at, configured));
}
