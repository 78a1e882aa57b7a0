import { memoize } from '../../base/collections.js';
import { hasSameContent, isMostlySameText, type Lineage, type SameText, traceLineage } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { History } from '../../repo/repo.js';
import { type Tree, textIn } from '../../repo/tree.js';
import { readVersion, type Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** A commit whose faults are not this change's. */
export interface BaseCommit {
  commit: string;
  tree: Tree;
  /** False when history does not lead from it to the change, so that what it has and the change lacks was not deleted. */
  isAncestor: boolean;
  /** Only another remote has it than the one whose default branch is pushed to. */
  isForeign?: boolean;
}

export function baseAt(history: History, commit: string, isAncestor = true): BaseCommit {
  return { commit, tree: history.tree(commit), isAncestor };
}

export interface Baseline extends Version, Lineage, BaseCommit {}

export type BaselineOf = (base: BaseCommit) => Promise<Baseline>;

export const TEMPLATE_SAMPLE = 6;

export function textComparer(before: Version, now: Version): SameText {
  const reader = ({ tree }: Version): ((record: DecisionRecord) => string) =>
    memoize(({ path }: DecisionRecord) => textIn(tree, path));
  const [readBefore, readNow] = [reader(before), reader(now)];
  return (earlier, record) => {
    const neighbours = record.log.records.filter((other) => other !== record && before.logs.byPath.has(other.path));
    return isMostlySameText(readBefore(earlier), readNow(record), neighbours.slice(-TEMPLATE_SAMPLE).map(readNow));
  };
}

export async function loadBaseline(run: Run, base: BaseCommit, now: Version): Promise<Baseline> {
  const before = await readVersion(run, base.tree, now.logs);
  return { ...base, ...before, ...traceLineage(before.logs, now.logs, textComparer(before, now)) };
}

/** Whether the record's content is what it was in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  return hasSameContent(baseline.former.get(record), record);
}
