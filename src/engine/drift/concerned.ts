import { unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import { isRetired } from '../../languages/status.js';
import { difference } from '../../log/difference.js';
import type { DecisionRecord } from '../../log/model.js';
import type { SafeCitations } from '../../log/references/suspects.js';
import type { RecordFacts } from '../../record/facts.js';
import type { Tree } from '../../repo/tree.js';
import type { BaseCommit, Baseline } from '../check/baseline.js';
import { referencesTo } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { pagesRelyingOn } from './linking-pages.js';

/** The files that cite a record which the change retires, deletes or moves. */
function citersOfWithdrawn(run: Run, now: Version, written: readonly DecisionRecord[], baseline: Baseline): string[] {
  const { former, logs } = baseline;
  const retired = written.filter((one) => isRetired(one.status) && !isRetired(former.get(one)?.status ?? 'none'));
  const taken = logs.records.filter(({ path }) => !now.logs.byPath.has(path));
  const isRead = (path: string): boolean => !now.logs.byPath.has(path) && run.scope.isOwnFile(path);
  return [
    ...(retired.length ? referencesTo(run, now, retired, { isRead }) : []),
    ...(taken.length ? referencesTo(run, now, taken, { logs, isRead }) : []),
  ].map(({ file }) => file.path);
}

/**
 * The written records that are new, have a different status, or lost a heading. Other pages may depend on any of these.
 */
async function reshapedAmong(run: Run, written: readonly DecisionRecord[], base: Tree): Promise<DecisionRecord[]> {
  const candidates = written.filter(({ path }) => base.list().files.has(path));
  const earlier = await run.facts.read(base, { candidates, indexPages: [] });
  const statusIn = ({ statuses = [] }: RecordFacts): string => statuses.map(({ kind, text }) => kind + text).join();
  return written.filter(({ path, facts }) => {
    const had = earlier.get(path)?.facts;
    const anchors = new Set(facts.anchors?.split('|'));
    return !had || statusIn(had) !== statusIn(facts) || had.anchors?.split('|').some((anchor) => !anchors.has(anchor));
  });
}

/** The files that may have become wrong because records changed, even if the files themselves did not change. */
export async function filesAffectedByRecords(
  run: Run,
  now: Version,
  base: BaseCommit,
  baseline: () => Promise<Baseline>,
  sound: SafeCitations,
): Promise<string[]> {
  const { written: changed, gone } = difference(now.tree.list(), base.tree.list());
  const written = changed.flatMap((path) => now.logs.byPath.get(path) ?? []);
  const mayWithdraw = written.some(({ status }) => isRetired(status)) || gone.some(isDocument);
  const reshaped = await reshapedAmong(run, written, base.tree);
  return unique([
    ...(mayWithdraw ? citersOfWithdrawn(run, now, written, await baseline()) : []),
    ...(reshaped.length ? pagesRelyingOn(run, now, reshaped, sound) : []),
  ]);
}
