import { compareText, groupBy, unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import { anywhere, citedRecord } from '../../log/references/resolution.js';
import type { ShownRecord } from '../../report/answers.js';
import { type CitingLines, cachedCitations } from '../read/cached-citations.js';
import { referencesTo } from '../read/references.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { isOfLog } from './marks.js';

type Files = ShownRecord['citedBy']['files'];

/** Code, then pages, then the files that are left alone. */
function inOrder(files: readonly CitingLines[]): Files {
  const rank = ({ path, leftAlone }: Files[number]): number => (leftAlone ? 2 : Number(isDocument(path)));
  return files
    .map(({ path, lines, leftAlone }) => ({
      path,
      lines: unique(lines).sort((a, b) => a - b),
      ...(leftAlone && { leftAlone }),
    }))
    .sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
}

/** The files outside the logs that certainly cite this record. */
export function filesCiting(run: Run, version: Version, record: DecisionRecord): Files {
  if (record.log.external) return citingFiles(run, version, [record], () => true)(record);
  return inOrder(cachedCitations(run, version, record, (path) => !isOfLog(version.logs, path)));
}

/** The same for each of many records, from one reading of the files. */
export function citingFiles(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
  isWanted: (path: string) => boolean,
): (record: DecisionRecord) => Files {
  const isRead = (path: string): boolean => !isOfLog(version.logs, path) && isWanted(path);
  const isExternal = records.some(({ log }) => log.external);
  const citations = groupBy(
    referencesTo(run, version, records, {
      isRead,
      ...(isExternal && { isWanted: (found) => Boolean(found.external) }),
    }),
    (found) => citedRecord(isExternal ? anywhere(found) : found),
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
