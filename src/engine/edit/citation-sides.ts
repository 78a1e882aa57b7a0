import { memoize } from '../../base/collections.js';
import type { MeantRecord, MeantRecordFinder } from '../../edit/renumber/citations.js';
import type { RenumberingPlan } from '../../edit/renumber/move.js';
import type { Repo } from '../../repo/repo.js';

/**
 * Returns a function that decides which of the records with a shared number a citation means. It uses git blame to find
 * the record that existed when the line was written.
 */
export function sideFinder({ history, checkout }: Repo, { record, rivals }: RenumberingPlan): MeantRecordFinder {
  if (!history || !checkout || !rivals.length) return () => 'undecided';
  const tips = checkout.nextParents();
  const names = [record, ...rivals].map(({ path }) => history.formerNames(path, tips));
  if (!names.every((known) => known !== undefined)) return () => 'undecided';
  const [movedNames = [], rivalNames] = [names[0], names.slice(1).flat()];
  const recordsAt = memoize((commit: string) => {
    const present = history.pathsAt(commit, [...movedNames, ...rivalNames]);
    return {
      moved: present.some((path) => movedNames.includes(path)),
      rival: present.some((path) => rivalNames.includes(path)),
    };
  });
  /** If both records existed, a line that was added together with one of them means that one. */
  const byArrival = (parents: readonly string[]): MeantRecord => {
    const had = parents.map(recordsAt);
    const [hadMoved, hadRival] = [had.some((held) => held.moved), had.some((held) => held.rival)];
    return hadMoved === hadRival ? 'undecided' : hadRival ? 'moved' : 'rival';
  };
  const sideOf = memoize((commit: string | undefined): MeantRecord => {
    if (!commit) return byArrival(tips);
    const held = recordsAt(commit);
    if (held.moved !== held.rival) return held.moved ? 'moved' : 'rival';
    return held.moved
      ? byArrival([1, 2].flatMap((order) => history.findCommit(`${commit}^${order}`) ?? []))
      : 'undecided';
  });
  const blame = memoize(checkout.blame);
  return (path, line) => (blame(path) ? sideOf(blame(path)?.[line - 1]) : 'undecided');
}
