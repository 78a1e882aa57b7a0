import { groupBy, onlyIn, unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import { changedPaths } from '../../log/difference.js';
import { inForceFor } from '../../log/in-force.js';
import type { DecisionRecord } from '../../log/model.js';
import { resolvedIn } from '../../log/references/citing-file.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import { textIn } from '../../repo/tree.js';
import type { BranchChanges } from '../../report/answers.js';
import { type Baseline, laterRecords } from '../check/baseline.js';
import { citingFile } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { byDecision, governingIn } from './governing.js';
import { headlineOf } from './listing.js';
import { isPartOfLog } from './path-mentions.js';

/** A page that is linked to more decisions than this is an overview, so an edit to it concerns only a few of them. */
const OVERVIEW_THRESHOLD = 8;

/** The records in force that the page cites in `version`, on lines that the `other` version does not have. */
function citedOnOwnLines(run: Run, path: string, version: Version, other: Version): DecisionRecord[] {
  const { logs } = version;
  const [text = '', otherText = ''] = [version, other].map((one) =>
    one.logs.tree.files.has(path) ? textIn(one.tree, path) : '',
  );
  const file = citingFile(run, logs, path, text);
  const lines = file.source.text.split(/\r?\n/);
  const own = new Set(onlyIn(lines, otherText.split(/\r?\n/)));
  return resolvedIn(logs, file)
    .filter(({ reference }) => own.has(lines[file.source.locate(reference.start).line - 1] ?? ''))
    .flatMap((found) => citedRecord(includingExternal(found)) ?? [])
    .flatMap((record) => inForceFor(logs, record));
}

/**
 * Finds the decisions that govern the changed files. Checks both versions, so that a decision is still listed if the
 * branch removes the citation or the record.
 */
export function governingOfChange(
  run: Run,
  now: Version,
  before: Baseline,
): Pick<BranchChanges, 'governing' | 'overviews'> {
  const paths = changedPaths(now.logs.tree, before.logs.tree)
    .filter((path) => !isPartOfLog(now.logs, path) && !isPartOfLog(before.logs, path) && run.scope.isOwnFile(path))
    .sort();
  const later = laterRecords(before);
  const asNow = (record: DecisionRecord): DecisionRecord => later.get(record) ?? record;
  const all = (paths.length ? [now, before] : []).flatMap((version) =>
    governingIn(run, version, paths).flatMap(({ path, governors }) =>
      governors.map((tie) => ({ ...tie, path, record: asNow(tie.record) })),
    ),
  );
  const overviews: BranchChanges['overviews'] = [];
  const ties = [...groupBy(all, ({ path }) => path)].flatMap(([path, own]) => {
    const { length: decisions } = unique(own.map(({ record }) => record));
    if (decisions <= OVERVIEW_THRESHOLD || !isDocument(path)) return own;
    overviews.push({ path, decisions });
    const touched = new Set(
      [...citedOnOwnLines(run, path, now, before), ...citedOnOwnLines(run, path, before, now)].map(asNow),
    );
    return touched.size > OVERVIEW_THRESHOLD ? [] : own.filter(({ record }) => touched.has(record));
  });
  const governing = Array.from(byDecision(ties), ([record, files]) => ({ ...headlineOf(now.logs, record), files }));
  return { governing, overviews };
}
