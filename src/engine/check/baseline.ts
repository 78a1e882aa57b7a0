import { groupBy, once } from '../../base/collections.js';
import { isDocument, READ_FORMAT } from '../../formats/registry.js';
import { difference } from '../../log/difference.js';
import { baseName, hasSameContent } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import { type Lineage, textComparer, traceLineage } from '../moves/lineage.js';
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

export interface Baseline extends Version, Lineage, BaseCommit {
  /** Whether the record at this path was there byte for byte, under an extension that is not read. */
  wasUnread(path: string): boolean;
}

export type BaselineOf = (base: BaseCommit) => Promise<Baseline>;

/** Finds a record of `own` among the files that only `other` has, under an extension that is no document's. */
function unreadFormFinder(own: Version, other: Version): (record: DecisionRecord) => string | undefined {
  const [ours, theirs] = [own.logs.tree, other.logs.tree];
  const namesakes = once(() =>
    groupBy(
      difference(theirs, ours).written.filter((path) => !ours.files.has(path) && !isDocument(path)),
      baseName,
    ),
  );
  const sameText = textComparer(own, other);
  // A picture or a program may bear the record's name too. `x.md.njk` says what it holds.
  const holds = (record: DecisionRecord, path: string): boolean =>
    READ_FORMAT.test(path.replace(/\.\w+$/, '')) ||
    (record.contentId !== undefined && theirs.files.get(path) === record.contentId) ||
    sameText(record, path);
  return (record) =>
    namesakes()
      .get(baseName(record.path))
      ?.find((path) => holds(record, path));
}

export async function loadBaseline(run: Run, base: BaseCommit, now: Version): Promise<Baseline> {
  const before = await readVersion(run, base.tree, now.logs);
  const lineage = traceLineage(before, now);
  const [unreadNow, unreadBefore] = [unreadFormFinder(before, now), unreadFormFinder(now, before)];
  return {
    ...base,
    ...before,
    ...lineage,
    pathNow: (earlier) => lineage.pathNow(earlier) ?? unreadNow(earlier),
    wasPage: (record) => lineage.wasPage(record) || unreadBefore(record) !== undefined,
    wasUnread(path) {
      const record = now.logs.byPath.get(path);
      const was = record?.contentId && !lineage.former.has(record) && unreadBefore(record);
      return Boolean(was && before.logs.tree.files.get(was) === record.contentId);
    },
  };
}

/** Whether the record's content is what it was in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  return hasSameContent(baseline.former.get(record), record);
}

/** What each record of the base has become. */
export const laterRecords = ({ former }: Baseline): Map<DecisionRecord, DecisionRecord> =>
  new Map(Array.from(former, ([record, was]) => [was, record]));
