import { only, unique } from '../base/collections.js';
import { cleanPath, folderOf, isWithin, joinPath } from '../base/paths.js';
import type { Reference } from '../languages/claim.js';
import { nameAtPath } from '../languages/record-name.js';
import { type BrokenLink, resolveLink } from './links.js';
import { lookUp } from './lookup.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';

// What a file outside the logs means by a citation.

export type Cited =
  | { kind: 'record'; record: DecisionRecord }
  | { kind: 'no such number'; log: DecisionLog; number: number }
  | { kind: 'no such file'; target: BrokenLink };

/** The part of the repository that a log speaks for: `services/pay` for `services/pay/docs/adr`. */
function territoryOf({ root }: DecisionLog): string {
  return folderOf(root).replace(
    /(?:(?:^|\/)[._]?(?:docs?|documentation|architecture|design|references?|internal|dev|content|wiki))+$/i,
    '',
  );
}

/** The logs whose territory holds the file, nearest first, or else all. */
function logsAround({ logs }: Catalogue, path: string): DecisionLog[][] {
  const around = logs.filter((log) => isWithin(path, territoryOf(log)));
  const depths = unique(around.map((log) => territoryOf(log).length)).sort((a, b) => b - a);
  return around.length ? depths.map((depth) => around.filter((log) => territoryOf(log).length === depth)) : [logs];
}

function byNumber(catalogue: Catalogue, path: string, reference: Reference & { number: number }): Cited | undefined {
  const rings = logsAround(catalogue, path);
  const ask = (log: DecisionLog): ReturnType<typeof lookUp> | undefined =>
    log.records[0] && lookUp(catalogue, log.records[0], reference);
  for (const ring of rings) {
    const held = new Set(ring.map(ask).flatMap((found) => (found?.kind === 'found' ? found.records : [])));
    const record = only([...held]);
    if (held.size) return record && { kind: 'record', record };
  }
  const log = rings[0]?.find((one) => ask(one)?.kind === 'missing');
  return log && { kind: 'no such number', log, number: reference.number };
}

/** A path as a comment gives it: from the root, from the file, or by the record's name alone. */
function byPath(catalogue: Catalogue, path: string, written: string): Cited | undefined {
  const readings = [cleanPath(written), cleanPath(joinPath(folderOf(path), written))];
  const namesake = only(catalogue.byStem().get(nameAtPath(written).stem.toLowerCase()));
  const record =
    readings.map((one) => catalogue.byPath.get(one)).find(Boolean) ??
    (namesake?.path.endsWith(`/${written}`) ? namesake : undefined);
  if (record) return { kind: 'record', record };
  const url = /^\.\.?\//.test(written) ? written : `/${written}`;
  const target = resolveLink(catalogue, path, url);
  return written.includes('/') && target.kind === 'broken' && target.log ? { kind: 'no such file', target } : undefined;
}

export function citedFrom(catalogue: Catalogue, path: string, reference: Reference): Cited | undefined {
  const { url, file, number } = reference;
  if (file !== undefined) return byPath(catalogue, path, file);
  if (url === undefined) return number === undefined ? undefined : byNumber(catalogue, path, { ...reference, number });
  const target = resolveLink(catalogue, path, url);
  return target.kind === 'record' && target.exact ? { kind: 'record', record: target.record } : undefined;
}
