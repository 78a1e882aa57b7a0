import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { changedPaths } from '../../log/difference.js';
import type { LogSet } from '../../log/model.js';
import { livingNames } from '../../log/named-paths.js';
import { partsOf } from '../../record/code/symbols.js';
import { shapesLogs, type WatchList } from '../../repo/watch.js';
import { severityOf } from '../../rules/registry.js';
import { enforcedIn } from '../../rules/violated-decision.js';
import type { BaseCommit } from '../check/baseline.js';
import type { Run } from '../run.js';

/** However a path is counted, it ends so. */
const endingOf = (written: string): string => written.replace(/^(?:.*\.\.\/|\.?\/)|\/$/g, '');

/** What a commit of code has to keep clear of, to concern none of these logs. They are those of the commit after `head`. */
export function watchListOf({ settings }: Run, logs: LogSet, head: BaseCommit): WatchList {
  const [before, names] = [head.tree.list(), livingNames(logs)];
  const paths = new Set(names.map(({ name }) => endingOf(name.path)));
  for (const { facts } of [...logs.records, ...logs.indexPages])
    for (const { url } of [...(facts.links ?? []), ...(facts.images ?? [])])
      if (!shapesLogs(url) && !isExternalUrl(url)) paths.add(endingOf(pathOfUrl(url)));
  const pending = changedPaths(logs.tree, before).filter(shapesLogs);
  return {
    commit: head.commit,
    pending: pending.map((path) => `${path} ${logs.tree.files.get(path) ?? ''}`).sort(),
    hasRecords: logs.records.length + logs.absent.length > 0,
    ignore: settings.ignore,
    paths: [...paths].filter((path) => path && !shapesLogs(path)),
    symbols: names.flatMap(({ name }) =>
      name.symbol ? partsOf(name.symbol).map((part): [string, string] => [endingOf(name.path), part]) : [],
    ),
    patterns: severityOf('violated-decision', settings) === 'off' ? [] : enforcedIn(logs).map(({ pattern }) => pattern),
  };
}
