import { unique } from '../base/collections.js';
import { changersOf, type RecordStanding, replacementsOf, standingOf } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';

/** The later records that replace or amend a record. */
interface LaterRecords {
  published: DecisionRecord[];
  /** True if there are more such records that are not published on the site. */
  hasMore: boolean;
}

export interface StandingDetails {
  standing: RecordStanding;
  /** The status that the full source file states, even if the published page hides those words. */
  status: DecisionRecord['status'];
  /** The records in force that replace this one. `changers` are those that amend it or supersede a part of it. */
  replacements: LaterRecords;
  changers: LaterRecords;
}

/**
 * Works out whether a published record is in force, and what replaces or amends it. It uses the `whole` logs, because
 * an unpublished record can still retire or amend a published one.
 */
export function findStandingDetails(
  record: DecisionRecord,
  published: LogSet,
  whole: readonly LogSet[],
): StandingDetails {
  const fullVersions = whole.flatMap((logs) => {
    const fullRecord = logs.byPath.get(record.path);
    return fullRecord ? { logs, fullRecord } : [];
  });
  const later = (find: (logs: LogSet, record: DecisionRecord) => DecisionRecord[]): LaterRecords => {
    const paths = unique(
      fullVersions.flatMap(({ logs, fullRecord }) => find(logs, fullRecord).map(({ path }) => path)),
    );
    const found = paths.flatMap((path) => published.byPath.get(path) ?? []);
    return { published: found, hasMore: found.length < paths.length };
  };
  const standings = fullVersions.map(({ logs, fullRecord }) => standingOf(logs, fullRecord));
  return {
    standing: standings.find((one) => one === 'retired') ?? standings[0] ?? standingOf(published, record),
    status: (fullVersions[0]?.fullRecord ?? record).status,
    replacements: later(replacementsOf),
    changers: later(changersOf),
  };
}
