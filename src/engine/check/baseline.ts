import { memoize } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { hasSameContent, isMostlySameText, type Lineage, traceLineage } from '../../log/identity.js';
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
  /** Set if a fault that only this commit has too is still shown, as a warning with this reason. */
  excuse?: string;
}

export function baseAt(history: History, commit: string, isAncestor = true): BaseCommit {
  return { commit, tree: history.tree(commit), isAncestor };
}

export interface Baseline extends Version, Omit<Lineage, 'added'>, BaseCommit {}

export type BaselineOf = (base: BaseCommit) => Promise<Baseline>;

export const TEMPLATE_SAMPLE = 6;

/** Whether two records, in different trees, are mostly the same text. */
type SameText = (before: DecisionRecord, now: DecisionRecord) => boolean;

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
  const { former, added, removed } = traceLineage(before.logs, now.logs);
  const sameText = textComparer(before, now);
  for (const record of added.length * removed.length <= LIMITS.textPairs ? added : []) {
    const twin = removed.findIndex((was) => sameText(was, record));
    if (twin >= 0) former.set(record, removed.splice(twin, 1)[0] as DecisionRecord);
  }
  return { ...base, ...before, former, removed };
}

/** Whether the record's content is what it was in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  return hasSameContent(baseline.former.get(record), record);
}
