import type { DecisionRecord } from '../../log/model.js';
import type { Version } from '../read/versions.js';
import type { Baseline } from './baseline.js';

/** The records that have left their logs and live on, each with its new path. */
export function movedOut(_: Version, baselines: readonly Baseline[]): Map<DecisionRecord, string | undefined> {
  return new Map(
    baselines.flatMap(({ removed, pathNow }) =>
      removed.filter(pathNow).map((one) => [one, pathNow(one) === one.path ? undefined : pathNow(one)]),
    ),
  );
}
