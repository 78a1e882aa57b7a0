import { compareText, groupBy, unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import { citedRecord } from '../../log/references/resolution.js';
import type { ShownRecord } from '../../report/answers.js';
import { referencesTo } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { isOfLog } from './marks.js';

/** Gives the files outside the logs that certainly cite one of these records: code, then pages, then those that are left alone. */
export function citingFiles(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
  isWanted = (_path: string): boolean => true,
): (record: DecisionRecord) => ShownRecord['citedBy']['files'] {
  const isRead = (path: string): boolean => !isOfLog(version.logs, path) && isWanted(path);
  const citations = groupBy(referencesTo(run, version, records, { isRead }), citedRecord);
  const rank = ({ path, leftAlone }: { path: string; leftAlone?: string }): number =>
    leftAlone ? 2 : Number(isDocument(path));
  return (record) =>
    Array.from(
      groupBy(citations.get(record) ?? [], ({ file }) => file),
      ([{ path, source, leftAlone }, own]) => ({
        path,
        lines: unique(own.map(({ reference }) => source.locate(reference.start).line)).sort((a, b) => a - b),
        ...(leftAlone && { leftAlone }),
      }),
    ).sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
}
