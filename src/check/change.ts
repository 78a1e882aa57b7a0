import { once } from '../base/collections.js';
import { isDocument, isWithin, OTHER_FORMAT } from '../base/paths.js';
import { counterpartLog, foldersOfMovedLogs } from '../log/identity.js';
import type { DecisionRecord, FileTree } from '../log/model.js';
import { nameAtPath } from '../record/name.js';
import type { Change, Removal } from '../rules/rule.js';
import { type Baseline, isUnchanged, type Version } from './baseline.js';
import { findCitations } from './citations.js';
import type { Session } from './session.js';

/** The names of the documents that are at a path in this tree, and in none of the others. */
function stemsOnlyIn(tree: FileTree, others: readonly FileTree[]): Set<string> {
  const paths = [...tree.files.keys()].filter(
    (path) => isDocument(path) && !others.some(({ files }) => files.has(path)),
  );
  return new Set(paths.map((path) => nameAtPath(path.replace(OTHER_FORMAT, '.md')).stem));
}

function findRemovals(session: Session, now: Version, baselines: readonly Baseline[]): Removal[] {
  const arrived = once(() =>
    stemsOnlyIn(
      now.snapshot,
      baselines.map(({ snapshot }) => snapshot),
    ),
  );
  // A file that no longer counts as a record, or has gone to another folder or format, was not deleted.
  const isStillThere = ({ path, number, log, name }: DecisionRecord): boolean =>
    now.snapshot.files.has(path) ||
    arrived().has(name.stem) ||
    Boolean(counterpartLog(log, now.logs)?.reserved.has(number ?? -1));
  const deleted = baselines
    .filter((baseline) => baseline.isAncestor)
    .flatMap(({ removed, commit }) =>
      removed.filter((record) => !isStillThere(record)).map((record) => ({ record, revision: commit.slice(0, 12) })),
    );
  const removals = [...new Map(deleted.map((removal) => [removal.record.path, removal])).values()];
  if (!removals.length) return [];
  const citations = findCitations(
    session,
    now,
    removals.map(({ record }) => record),
  );
  for (const baseline of baselines) {
    // Where the other side of a merge did the deleting, the citations that it left behind are its own fault.
    const theirs = removals.map(({ record }) => record).filter(({ path }) => !baseline.snapshot.files.has(path));
    for (const [record, places] of theirs.length ? findCitations(session, baseline, theirs) : []) {
      const paths = new Set(places.map(({ path }) => path));
      citations.set(record, citations.get(record)?.filter(({ path }) => !paths.has(path)) ?? []);
    }
  }
  return removals.map((removal) => ({ ...removal, citations: citations.get(removal.record) ?? [] }));
}

/** Once a log has moved to a folder that is not found by its name, every later hook would pass in silence. */
function noteLogsOutOfSight({ notes }: Session, { snapshot, logs }: Version, baseline: Baseline): void {
  for (const folder of baseline.removed.length ? foldersOfMovedLogs(snapshot, baseline.logs) : []) {
    if (!logs.records.some(({ path }) => isWithin(path, folder)))
      notes.add(
        `the records that moved to ${folder || '.'} are no longer checked; list it under \`dirs\` in the config`,
      );
  }
}

/** What this tree has that no baseline had. With no baseline, that is everything. */
export function describeChange(session: Session, now: Version, baselines: readonly Baseline[]): Change {
  const change: Change = { before: baselines.flatMap(({ logs }) => logs.records), added: [], revised: [], removed: [] };
  // A record that comes from another format, or from a folder that is no log, is as old as it was there.
  const left = baselines.map(({ snapshot }) => once(() => stemsOnlyIn(snapshot, [now.snapshot])));
  const wasThere = ({ path, name }: DecisionRecord): boolean =>
    baselines.some(({ snapshot }) => snapshot.files.has(path)) || left.some((stems) => stems().has(name.stem));
  for (const record of now.logs.records) {
    if (baselines.some((baseline) => isUnchanged(record, baseline))) continue;
    const earlier = baselines.flatMap(({ former }) => former.get(record) ?? []);
    if (earlier.length) change.revised.push({ record, earlier });
    else if (!record.facts.unreadable && !wasThere(record)) change.added.push(record);
  }
  change.removed = findRemovals(session, now, baselines);
  for (const baseline of baselines) noteLogsOutOfSight(session, now, baseline);
  return change;
}
