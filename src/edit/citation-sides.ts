import { memoize } from '../base/collections.js';
import { blameLines, formerNames } from '../git/history.js';
import { findCommit, parentsOfNextCommit } from '../git/refs.js';
import { git, splitOutput } from '../git/run.js';
import type { Repository } from '../git/workspace.js';
import type { DecisionRecord } from '../log/model.js';

export type Side = 'moved' | 'rival' | 'undecided';

export type SideFinder = (path: string, line: number) => Promise<Side>;

/** When two records share a number, a citation means the one that its author could see when writing the line. */
export async function sideFinder(
  repository: Repository,
  moved: DecisionRecord,
  rivals: readonly DecisionRecord[],
): Promise<SideFinder> {
  const { root } = repository;
  const tips = parentsOfNextCommit(repository);
  const movedNames = await formerNames(root, moved.path, tips);
  const rivalNames = (await Promise.all(rivals.map(({ path }) => formerNames(root, path, tips)))).flat();
  const holds = memoize((commit: string) => {
    const present = splitOutput(
      git(root, ['ls-tree', '-z', '--name-only', commit, '--', ...movedNames, ...rivalNames]),
      '\0',
    );
    return {
      moved: present.some((path) => movedNames.includes(path)),
      rival: present.some((path) => rivalNames.includes(path)),
    };
  });
  /** With both in sight, a line that arrived together with one of them means that one. */
  const byArrival = (parents: readonly string[]): Side => {
    const had = parents.map(holds);
    const [hadMoved, hadRival] = [had.some((held) => held.moved), had.some((held) => held.rival)];
    return hadMoved === hadRival ? 'undecided' : hadRival ? 'moved' : 'rival';
  };
  const sideOf = memoize((commit: string | undefined): Side => {
    if (!commit) return byArrival(tips);
    const held = holds(commit);
    if (held.moved !== held.rival) return held.moved ? 'moved' : 'rival';
    return held.moved
      ? byArrival([1, 2].flatMap((order) => findCommit(root, `${commit}^${order}`) ?? []))
      : 'undecided';
  });
  const blame = memoize((path: string) => blameLines(root, path));
  return async (path, line) => sideOf((await blame(path))[line - 1]);
}
