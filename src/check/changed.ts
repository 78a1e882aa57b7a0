import { unique } from '../base/collections.js';
import type { Target } from './audit.js';
import type { Session } from './session.js';

/** The records that these targets add or alter, by name and content id alone, for the operator commands. */
export function changedRecords(session: Session, targets: readonly Target[]): string[] {
  return unique(
    targets.flatMap(({ snapshot, bases, tips }) => {
      const earlier = (bases?.map(({ commit }) => commit) ?? tips).map((commit) => session.commit(commit).files);
      const paths = session.discover(snapshot).candidates.map(({ path }) => path);
      return paths.filter((path) => !earlier.some((files) => files.get(path) === snapshot.files.get(path)));
    }),
  );
}
