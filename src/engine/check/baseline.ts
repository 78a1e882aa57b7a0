import { hasSameContent } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import { type Lineage, traceLineage } from '../moves/lineage.js';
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

export interface Baseline extends Version, Lineage, BaseCommit {}

export type BaselineOf = (base: BaseCommit) => Promise<Baseline>;

export async function loadBaseline(run: Run, base: BaseCommit, now: Version): Promise<Baseline> {
  const before = await readVersion(run, base.tree, now.logs);
  return { ...base, ...before, ...traceLineage(before, now) };
}

/** Whether the record's content is what it was in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  return hasSameContent(baseline.former.get(record), record);
}
