import { memoize } from '../base/collections.js';
import type { Snapshot } from '../git/snapshot.js';
import { isMostlySameText, type Lineage, type SameText, traceLineage } from '../log/identity.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Session } from './session.js';

/** A snapshot with its logs. */
export interface Version {
  snapshot: Snapshot;
  logs: LogSet;
}

/** A commit whose faults are not this change's. */
export interface BaseCommit {
  commit: string;
  /** False when history does not lead from it to the change, so that what it has and the change lacks was not deleted. */
  isAncestor: boolean;
}

export interface Baseline extends Version, Lineage, BaseCommit {}

const TEMPLATE_SAMPLE = 6;

export function textComparer(session: Session, before: Version, now: Version): SameText {
  const reader = ({ snapshot }: Version): ((record: DecisionRecord) => string) =>
    memoize(({ path }: DecisionRecord) => session.texts(snapshot, [path]).get(path) ?? '');
  const [readBefore, readNow] = [reader(before), reader(now)];
  return (earlier, record) => {
    const neighbours = record.log.records.filter((other) => other !== record && before.logs.byPath.has(other.path));
    return isMostlySameText(readBefore(earlier), readNow(record), neighbours.slice(-TEMPLATE_SAMPLE).map(readNow));
  };
}

export async function loadBaseline(session: Session, base: BaseCommit, now: Version): Promise<Baseline> {
  const snapshot = session.commit(base.commit);
  const before = { snapshot, logs: await session.logsOf(snapshot, now.logs) };
  return { ...base, ...before, ...traceLineage(before.logs, now.logs, textComparer(session, before, now)) };
}

/** Whether the record's content is what it was in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  // Equal content shares one facts object, through the cache.
  return baseline.former.get(record)?.facts === record.facts;
}
