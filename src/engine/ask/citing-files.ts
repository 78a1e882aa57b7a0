import { addTo, compareText, groupBy, unique } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';
import type { DecisionRecord } from '../../log/model.js';
import { citedFrom } from '../../log/outside.js';
import type { ShownRecord } from '../../report/answers.js';
import { citingPaths, outsidePaths, readOutside } from '../drift/outside-files.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';

/** Gives the files outside the logs that cite a record, code before pages. One that `mayName` does not match is not read. */
export function citingFiles(
  run: Run,
  version: Version,
  stems: readonly string[],
  mayName = /^/,
): (record: DecisionRecord) => ShownRecord['citedBy']['files'] {
  const { tree, logs } = version;
  // Git would search the records too, which costs more than reading a few other files.
  const isFew = [...logs.tree.files.keys()].length <= logs.records.length * 1.2;
  const paths = outsidePaths(run, logs, isFew ? logs.tree.files.keys() : citingPaths(run, version, stems));
  const places = new Map<DecisionRecord, { path: string; line: number }[]>();
  for (const { path, citations } of readOutside(run, tree, logs, paths, [], (_, text) => mayName.test(text)))
    for (const { reference, line } of citations) {
      const cited = citedFrom(logs, path, reference);
      if (cited?.kind === 'record') addTo(places, cited.record, { path, line });
    }
  return (record) =>
    Array.from(
      groupBy(places.get(record) ?? [], ({ path }) => path),
      ([path, own]) => ({ path, lines: unique(own.map(({ line }) => line)).sort((a, b) => a - b) }),
    ).sort((a, b) => Number(isDocument(a.path)) - Number(isDocument(b.path)) || compareText(a.path, b.path));
}
