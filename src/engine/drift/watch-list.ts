import { unique } from '../../base/collections.js';
import { pathOfUrl } from '../../languages/references.js';
import { changedPaths } from '../../log/difference.js';
import type { LogSet } from '../../log/model.js';
import { livingGlobs, livingNames } from '../../log/named-paths.js';
import { namesIn, shapesLogs, versionsOf, type WatchList } from '../../log/watch-list.js';
import { enforcedIn } from '../../rules/violated-decision.js';
import type { BaseCommit } from '../check/baseline.js';
import { mayCiteIn } from './outside-files.js';

/** A link from the root is checked only where its folder exists, so that folder's name counts too. */
function linkedNames({ records, indexPages }: LogSet): string[] {
  const names: string[] = [];
  for (const { facts } of [...records, ...indexPages])
    for (const { url } of [...(facts.links ?? []), ...(facts.images ?? [])]) {
      const path = pathOfUrl(url);
      if (path[0] === '/') names.push(...namesIn(path).slice(-2));
      else if (!shapesLogs(path) && !url.includes('://')) names.push(...namesIn(path).slice(-1));
    }
  return names;
}

/** What a commit must not touch, if it is to concern none of these logs. They are those of the commit after `head`. */
export function watchListOf(logs: LogSet, head: BaseCommit): WatchList {
  const { files } = logs.tree;
  const named = livingNames(logs).map(({ name }) => name);
  const lastName = ({ path }: { path: string }): string[] => namesIn(path).slice(-1);
  const changes = changedPaths(logs.tree, head.tree.list()).map((path) => ({ path, after: files.get(path) ?? '' }));
  return {
    commit: head.commit,
    pending: versionsOf(changes),
    hasRecords: logs.records.length > 0,
    names: unique([...named.flatMap(lastName), ...linkedNames(logs)]),
    symbolFiles: unique(named.filter(({ symbol }) => symbol).flatMap(lastName)),
    enforced: enforcedIn(logs).map(({ pattern }) => pattern.globs),
    globs: unique(livingGlobs(logs).map(({ name }) => name.path)).map((glob) => [glob]),
    mayCite: mayCiteIn(logs).source,
  };
}
