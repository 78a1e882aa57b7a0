import { cleanPath, folderOf, hasLostBytes, nameOf } from '../../base/paths.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import { changedPaths } from '../../log/difference.js';
import { notablePaths } from '../../log/file-kinds.js';
import type { LogSet } from '../../log/model.js';
import { livingNames } from '../../log/named-paths.js';
import { partsOf } from '../../record/code/symbols.js';
import { shapesLogs, type WatchList } from '../../repo/watch.js';
import { severityOf } from '../../rules/registry.js';
import { enforcedIn } from '../../rules/violated-decision.js';
import type { BaseCommit } from '../check/baseline.js';
import type { Run } from '../run.js';

/** However a path is counted, it ends so. */
const endingOf = (written: string): string => cleanPath(written).replace(/^(?:.*\.\.\/|\/)/, '');

/** A record is more than its facts if a filter stands between git and its text, its name is odd, or a symbol is sought in it. */
function plainRecords({ records, byPath, tree }: LogSet, symbols: WatchList['symbols']): WatchList['records'] {
  const folders = new Set(records.map(({ path }) => folderOf(path)));
  const withSymbols = new Set(symbols.map(([path]) => nameOf(path)));
  const isPlain = (path: string): boolean =>
    byPath.get(path)?.contentId === tree.files.get(path) && !hasLostBytes(path) && !withSymbols.has(nameOf(path));
  const except = [...notablePaths(tree)].filter(
    (path) => !isPlain(path) && shapesLogs(path) && folders.has(folderOf(path)),
  );
  return { folders: [...folders], except };
}

/** What a commit has to keep clear of, to concern none of these logs. They are those of the commit after `head`. */
export function watchListOf({ settings }: Run, logs: LogSet, head: BaseCommit): WatchList {
  const [before, names] = [head.tree.list(), livingNames(logs)];
  const paths = new Set(names.map(({ name }) => endingOf(name.path)));
  for (const { facts } of [...logs.records, ...logs.indexPages])
    for (const { url } of [...(facts.links ?? []), ...(facts.images ?? [])])
      if (!shapesLogs(pathOfUrl(url)) && !isExternalUrl(url)) paths.add(endingOf(pathOfUrl(url)));
  const symbols = names.flatMap(({ name }) =>
    name.symbol ? partsOf(name.symbol).map((part): [string, string] => [endingOf(name.path), part]) : [],
  );
  return {
    commit: head.commit,
    pending: changedPaths(logs.tree, before)
      .filter(shapesLogs)
      .map((path) => ({ path, before: before.files.get(path) ?? '', after: logs.tree.files.get(path) ?? '' })),
    hasRecords: logs.records.length + logs.absent.length > 0,
    records: plainRecords(logs, symbols),
    holdsDecisions: severityOf('rewritten-decision', settings) !== 'off',
    ignore: settings.ignore,
    paths: [...paths].filter((path) => path && !shapesLogs(path)),
    symbols,
    patterns: severityOf('violated-decision', settings) === 'off' ? [] : enforcedIn(logs).map(({ pattern }) => pattern),
  };
}
