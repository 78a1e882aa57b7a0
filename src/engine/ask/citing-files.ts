import { compareText, groupBy, unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import { citedRecord, includingExternal } from '../../log/references/resolution.js';
import type { ShownRecord } from '../../report/answers.js';
import { cachedCitations, type FileCitingLines } from '../read/cached-citations.js';
import { referencesTo } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { isPartOfLog } from './path-mentions.js';

type CitedByFiles = ShownRecord['citedBy']['files'];

/** Sorts code files first, then documents, then the files marked `leftAlone`, such as generated ones. */
function inOrder(files: readonly FileCitingLines[]): CitedByFiles {
  const rank = ({ path, leftAlone }: CitedByFiles[number]): number => (leftAlone ? 2 : Number(isDocument(path)));
  return files
    .map(({ path, lines, leftAlone }) => ({
      path,
      lines: unique(lines).sort((a, b) => a - b),
      ...(leftAlone && { leftAlone }),
    }))
    .sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
}

/** The files outside the logs that contain a certain citation of this record. */
export function filesCiting(run: Run, version: Version, record: DecisionRecord): CitedByFiles {
  if (record.log.external) return citingFiles(run, version, [record], () => true)(record);
  return inOrder(cachedCitations(run, version, record, (path) => !isPartOfLog(version.logs, path)));
}

/** Like `filesCiting` for many records, reading each file only once. Returns a function that looks up one record. */
export function citingFiles(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
  isWanted: (path: string) => boolean,
): (record: DecisionRecord) => CitedByFiles {
  const isRead = (path: string): boolean => !isPartOfLog(version.logs, path) && isWanted(path);
  const isExternal = records.some(({ log }) => log.external);
  const citations = groupBy(
    referencesTo(run, version, records, {
      isRead,
      ...(isExternal && { isWanted: (found) => Boolean(found.external) }),
    }),
    (found) => citedRecord(isExternal ? includingExternal(found) : found),
  );
  return (record) =>
    inOrder(
      Array.from(
        groupBy(citations.get(record) ?? [], ({ file }) => file),
        ([{ path, source, leftAlone }, own]) => ({
          path,
          lines: own.map(({ reference }) => source.locate(reference.start).line),
          leftAlone,
        }),
      ),
    );
}
