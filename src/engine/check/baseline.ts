import { groupBy, once } from '../../base/collections.js';
import { isDocument, PARSED_EXTENSION } from '../../formats/registry.js';
import { difference } from '../../log/difference.js';
import { baseName, hasSameContent } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import { type Lineage, textComparer, traceLineage } from '../moves/lineage.js';
import { readVersion, type Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** A commit that a change is compared with. The problems that it already has are not blamed on the change. */
export interface BaseCommit {
  commit: string;
  tree: Tree;
  /** False if the change does not descend from this commit. A file that only this commit has was then not deleted. */
  isAncestor: boolean;
  /** If set, a problem that no other base has is not hidden as old, but shown as a warning with this reason. */
  excuse?: string;
}

export function baseAt(history: History, commit: string, isAncestor = true): BaseCommit {
  return { commit, tree: history.tree(commit), isAncestor };
}

/** A base commit with its logs, and with its records matched to the current ones. */
export interface Baseline extends Version, Lineage, BaseCommit {
  /** True if the base had this record with identical content, but under a file extension that is not read. */
  wasUnread(path: string): boolean;
}

export type BaselineOf = (base: BaseCommit) => Promise<Baseline>;

/** Returns a function that finds a record of `own` under an unsupported extension, among the files only in `other`. */
function unreadFormFinder(own: Version, other: Version): (record: DecisionRecord) => string | undefined {
  const [ours, theirs] = [own.logs.tree, other.logs.tree];
  const namesakes = once(() =>
    groupBy(
      difference(theirs, ours).written.filter((path) => !ours.files.has(path) && !isDocument(path)),
      baseName,
    ),
  );
  const sameText = textComparer(own, other);
  // An image or a program may have the record's name too, so require the same text or a name such as `x.md.njk`.
  const containsRecord = (record: DecisionRecord, path: string): boolean =>
    PARSED_EXTENSION.test(path.replace(/\.\w+$/, '')) ||
    (record.contentId !== undefined && theirs.files.get(path) === record.contentId) ||
    sameText(record, path);
  return (record) =>
    namesakes()
      .get(baseName(record.path))
      ?.find((path) => containsRecord(record, path));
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

/** True if the record has the same content as in the baseline. */
export function isUnchanged(record: DecisionRecord, baseline: Baseline): boolean {
  return hasSameContent(baseline.former.get(record), record);
}

/** Maps each record of the baseline to its current version. */
export const laterRecords = ({ former }: Baseline): Map<DecisionRecord, DecisionRecord> =>
  new Map(Array.from(former, ([record, was]) => [was, record]));
