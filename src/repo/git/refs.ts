import { type GitPlace, gitLines, tryGit } from './run.js';

export interface NamedCommit {
  name: string;
  commit: string;
}

export const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

export function findObject(at: GitPlace, revision: string): string | undefined {
  const { status, stdout } = tryGit(at, ['rev-parse', '--quiet', '--verify', '--end-of-options', revision]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** Undefined when the revision is unknown here, or leads to no commit. */
export function findCommit(at: GitPlace, revision: string): string | undefined {
  const id = findObject(at, `${revision}^{commit}`);
  return id && OBJECT_ID.test(id) ? id : undefined;
}

const USUAL_DEFAULTS = ['origin/HEAD', 'origin/main', 'origin/master'];

export function findDefaultBranch(at: GitPlace, configured: string | undefined): NamedCommit | undefined {
  const names = configured ? [`origin/${configured}`, configured.replace(/^refs\/remotes\//, '')] : USUAL_DEFAULTS;
  const wanted = names.map((name) => `refs/remotes/${name}`);
  const lines = gitLines(at, ['for-each-ref', '--format=%(refname) %(objectname) %(symref)', ...wanted]);
  for (const name of wanted) {
    const [ref, commit, target] = lines.find((line) => line.startsWith(`${name} `))?.split(' ') ?? [];
    if (ref && commit) return { name: (target || ref).replace('refs/remotes/', ''), commit };
  }
  const commit = configured && findCommit(at, configured);
  return commit ? { name: configured, commit } : undefined;
}
