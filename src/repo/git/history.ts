import { hostAndPath } from '../../base/addresses.js';
import { unique } from '../../base/collections.js';
import type { History } from '../repo.js';
import type { Tree } from '../tree.js';
import { isPartialClone } from './blobs.js';
import { commitsBehindHead, readCommits } from './commits.js';
import { openPast } from './past.js';
import { findCommit, findDefaultBranch, findObject, findOwnDefaultBranch, ownDefaultNames } from './refs.js';
import { askGit, type GitPlace, git, gitLines, splitOutput, tryGit, within } from './run.js';
import { commitTree, type Versions } from './trees.js';

/** The refs of a push share their bases, and a large tree's listing is too large to keep many of. */
const MOST_TREES_KEPT = 6;
const MOST_PUBLISHED = 32;

/** Of a line of `git remote -v`, which has the address as `insteadOf` rewrites it. */
const homeIn = (remote: string): string | undefined => hostAndPath(remote.split(/\s/)[1] ?? '');

/** Lists the paths that each commit, or pair of commits, on stdin changes. */
const DIFF_NAMES = ['diff-tree', '--stdin', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames'];

/** Where the history of `tip` meets these refs. */
function boundary(at: GitPlace, tip: string, refs: readonly string[]): string[] {
  const lines = gitLines(at, ['rev-list', '--boundary', tip, '--not', ...refs]);
  const met = lines.filter((line) => line.startsWith('-')).map((line) => line.slice(1));
  return lines.length ? met.slice(0, MOST_PUBLISHED) : [tip];
}

export function openHistory(at: GitPlace, versions: Versions): History {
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
    hostedAt: () => gitLines(at, ['remote', '-v']).flatMap((line) => homeIn(line.toLowerCase()) ?? []),
    remoteAddresses() {
      const written = splitOutput(tryGit(at, ['config', '--get-regexp', '^remote\\..*\\.(push)?url$']).stdout, '\n');
      const inOrder = written.sort(
        (a, b) => Number(b.startsWith('remote.origin.')) - Number(a.startsWith('remote.origin.')),
      );
      const rewritten = gitLines(at, ['remote', '-v']).flatMap(
        (line) => /\t(.*) \((?:fetch|push)\)/.exec(line)?.[1] ?? [],
      );
      return unique([...inOrder.map((line) => line.slice(line.indexOf(' ') + 1)), ...rewritten]);
    },
    origin: () => homeIn(gitLines(at, ['remote', '-v']).find((line) => line.startsWith('origin\t')) ?? ''),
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
      return new Set(gitLines(at, [...DIFF_NAMES, ...within(...folders)], commits));
    },
    pathsAddedElsewhere(tips, folder) {
      const commits = tryGit(at, ['rev-list', '--branches', '--remotes', '--not', ...tips, ...within(folder)]).stdout;
      const args = [...DIFF_NAMES, '--diff-filter=A', ...within(folder)];
      return commits.length ? splitOutput(tryGit(at, args, commits).stdout, '\0') : [];
    },
    // Diffs keep the cost flat with many branches.
    pathsOnBranches(folder) {
      const tips = unique(gitLines(at, ['for-each-ref', '--format=%(objectname)', 'refs/heads', 'refs/remotes']));
      const [first, ...others] = tips;
      if (!first) return [];
      // A clone without trees answers as far as it can.
      const ask = (args: string[], input?: string): string[] =>
        splitOutput(tryGit(at, [...args, ...within(folder)], input).stdout, '\0');
      const listed = ask(['ls-tree', '-r', '-z', '--name-only', first]);
      const pairs = others.map((tip, index) => `${tip} ${tips[index]}\n`).join('');
      const added = pairs ? ask([...DIFF_NAMES, '--diff-filter=A'], pairs) : [];
      return unique([...listed, ...added]);
    },
    pathsEverCommitted(folder) {
      const commits = tryGit(at, ['rev-list', '--all', '--full-history', ...within(folder)]).stdout;
      // A merge that renumbers a record adds a name that neither parent has.
      const args = [...DIFF_NAMES, '--root', '-c', '--diff-filter=A', ...within(folder)];
      return unique(splitOutput(tryGit(at, args, commits).stdout, '\0'));
    },
  };
}
