import { hostAndPath } from '../../base/addresses.js';
import { unique } from '../../base/collections.js';
import type { History } from '../repo.js';
import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { commitsBehindHead, readCommits } from './commits.js';
import { openPast } from './past.js';
import { findCommit, findDefaultBranch, findObject, findOwnDefaultBranch, ownDefaultNames } from './refs.js';
import { askGit, folderPathspecs, type GitPlace, git, gitLines, splitOutput, tryGit } from './run.js';
import { commitTree, type SharedTreeCaches } from './trees.js';

/**
 * How many recent trees are cached. The refs of a push share their bases, but large listings use too much memory to
 * keep many.
 */
const MOST_TREES_KEPT = 6;
const MOST_PUBLISHED = 32;

/** Returns `host/path` from a line of `git remote -v`, which shows the URL after `insteadOf` rewriting. */
const hostAndPathIn = (remote: string): string | undefined => hostAndPath(remote.split(/\s/)[1] ?? '');

/** The git command that lists the paths changed by each commit, or pair of commits, given on stdin. */
const DIFF_NAMES = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames'];

/** Returns the commits at which the history of `tip` joins the history of `refs`. */
function boundary(at: GitPlace, tip: string, refs: readonly string[]): string[] {
  const lines = gitLines(at, ['rev-list', '--boundary', tip, '--not', ...refs]);
  const met = lines.filter((line) => line.startsWith('-')).map((line) => line.slice(1));
  return lines.length ? met.slice(0, MOST_PUBLISHED) : [tip];
}

/** Captures the URL in a line of `git remote -v`. */
const REMOTE_URL = /\t(.*) \((?:fetch|push)\)/;

export function openHistory(at: GitPlace, versions: SharedTreeCaches): History {
  const recent = new Map<string, Tree>();
  return {
    ...openPast(at),
    tree(commit) {
      const tree = recent.get(commit) ?? commitTree(at, versions, commit);
      recent.delete(commit);
      recent.set(commit, tree);
      for (const oldest of [...recent.keys()].slice(0, -MOST_TREES_KEPT)) recent.delete(oldest);
      return tree;
    },
    findCommit: (revision) => findCommit(at, revision),
    hasObject: (revision) => findObject(at, `${revision}^{object}`) !== undefined,
    mergeBase(commit, others) {
      if (others.includes(commit)) return commit;
      return others.length ? askGit(at, ['merge-base', commit, ...others]) : undefined;
    },
    isShallow: () => askGit(at, ['rev-parse', '--is-shallow-repository']) === 'true',
    isPartial: () => isPartialClone(at),
    hostedAt: () => gitLines(at, ['remote', '-v']).flatMap((line) => hostAndPathIn(line.toLowerCase()) ?? []),
    remoteAddresses() {
      const written = splitOutput(tryGit(at, ['config', '--get-regexp', '^remote\\..*\\.(push)?url$']).stdout, '\n');
      const inOrder = written.sort(
        (a, b) => Number(b.startsWith('remote.origin.')) - Number(a.startsWith('remote.origin.')),
      );
      const rewritten = gitLines(at, ['remote', '-v']).flatMap((line) => REMOTE_URL.exec(line)?.[1] ?? []);
      return unique([...inOrder.map((line) => line.slice(line.indexOf(' ') + 1)), ...rewritten]);
    },
    origin: () => hostAndPathIn(gitLines(at, ['remote', '-v']).find((line) => line.startsWith('origin\t')) ?? ''),
    defaultBranch: (configured) => findDefaultBranch(at, configured),
    ownDefaultBranch: (configured) => findOwnDefaultBranch(at, configured),
    ownDefaultNames: () => ownDefaultNames(at),
    receivedAncestors: (tip) => boundary(at, tip, ['--branches', '--tags']),
    publishedAncestors: (tip, exceptRemote) =>
      boundary(at, tip, [...(exceptRemote ? [`--exclude=${exceptRemote}/*`] : []), '--remotes']),
    messagesSince: (base, tips) =>
      String(git(at, ['rev-list', '--encoding=UTF-8', '--format=%x00%B%x00', ...tips, `^${base}`]))
        .split('\0')
        .filter((_, order) => order % 2),
    commitsBehindHead: (most) => commitsBehindHead(at, most),
    readCommits: (ids) => readCommits(at, ids),
    pathsAt: (commit, paths) => gitLines(at, ['ls-tree', '-z', '--name-only', commit, '--', ...paths]),
    pathsTouchedSince(base, tips, folders) {
      const commits = git(at, ['rev-list', ...tips, `^${base}`]).toString();
      return new Set(gitLines(at, [...DIFF_NAMES, ...folderPathspecs(...folders)], commits));
    },
    pathsAddedElsewhere(tips, folder) {
      const commits = tryGit(at, [
        'rev-list',
        '--branches',
        '--remotes',
        '--not',
        ...tips,
        ...folderPathspecs(folder),
      ]).stdout;
      const args = [...DIFF_NAMES, '--diff-filter=A', ...folderPathspecs(folder)];
      return commits.length ? splitOutput(tryGit(at, args, commits).stdout, '\0') : [];
    },
    // List one branch in full and only the differences for the others, so that many branches stay cheap.
    pathsOnBranches(folder) {
      const tips = unique(gitLines(at, ['for-each-ref', '--format=%(objectname)', 'refs/heads', 'refs/remotes']));
      const [first, ...others] = tips;
      if (!first) return [];
      // Ignore git's errors: a partial clone that lacks some trees still lists what it has.
      const ask = (args: string[], input?: string): string[] =>
        splitOutput(tryGit(at, [...args, ...folderPathspecs(folder)], input).stdout, '\0');
      const listed = ask(['ls-tree', '-r', '-z', '--name-only', first]);
      const pairs = others.map((tip, index) => `${tip} ${tips[index]}\n`).join('');
      const added = pairs ? ask([...DIFF_NAMES, '--diff-filter=A'], pairs) : [];
      return unique([...listed, ...added]);
    },
    pathsEverCommitted(folder) {
      const commits = tryGit(at, ['rev-list', '--all', '--full-history', ...folderPathspecs(folder)]).stdout;
      // `-c` includes merges, since a merge that renumbers a record adds a name that neither parent has.
      const args = [...DIFF_NAMES, '--root', '-c', '--diff-filter=A', ...folderPathspecs(folder)];
      return unique(splitOutput(tryGit(at, args, commits).stdout, '\0'));
    },
  };
}
