import { unique } from '../../base/collections.js';
import type { Run } from '../run.js';
import type { Target } from './audit.js';

/** The records that these targets add or alter, by name and content id alone, for the operator commands. */
export function touchedRecords({ repo, scope }: Run, targets: readonly Target[]): string[] {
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
