import { only, unique } from '../../base/collections.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { seriesOf } from '../../languages/record-name.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import { recordsWithNumber } from '../ids.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { packageOf } from '../packages.js';
import { noRecord, type Resolution, toRecord, toSeveral } from './resolution.js';

type Id = ReferenceClues & { number: number };

/** True if ids of this series, such as `rfc` or `billing`, refer to records of the log. */
export function logUsesSeries(log: DecisionLog, series: string): boolean {
  if (log.proposals || isProposalSeries(series)) return log.proposals?.series === series;
  const names = [log.series, seriesOf(log.records.at(-1)?.facts.headingId?.text ?? '')];
  return names.some((name) => name === series || name.endsWith(`-${series}`));
}

/** Resolves an id that is written in a record of the log `own`. */
function fromLog({ logs, archived }: Catalogue, own: DecisionLog, { number, series, suffix, isBare }: Id): Resolution {
  // An id without a series, such as "ADR-4", never means RFC 4. Only a bare number within a log of proposals does.
  const named = logs.filter((log) => (series ? logUsesSeries(log, series) : !log.proposals || (isBare && log === own)));
  const home = named.includes(own) ? own : (only(named) ?? only(named.filter((log) => log.root === own.root)));
  const held = recordsWithNumber(home, number, suffix);
  if (held.length > 1) return { ...toSeveral(held, 'several records have that number'), isShared: true };
  if (held[0]) return toRecord(held[0], true, 'the record has that number');
  const whole = suffix ? only(recordsWithNumber(home, number)) : undefined;
  if (whole) return toRecord(whole, false, 'its suffix may name a section of that record, or another record');
  if (named.some((log) => log.reserved.has(number))) return noRecord('a file that is not read has that number');

  const elsewhere = named.flatMap((log) => log.byNumber.get(number) ?? []);
  const near =
    only(elsewhere.filter(({ log }) => series || log.root === own.root)) ??
    only(elsewhere.filter(({ log }) => log.folder === own.root && !log.series));
  if (near) return toRecord(near, false, 'only a neighbouring log has that number');
  if (elsewhere.length) return noRecord('only another log has that number');
  if (!home?.byNumber.size) return noRecord('no log has ids like it');
  if (home.proposals && number === 0) return noRecord('that is the index, which is generated');
  if (archived().has(number)) return noRecord('an archived file has that number');
  return {
    kind: 'missing',
    records: [],
    certain: true,
    reason: 'no record has that number',
    misses: { log: home.proposals || home.external ? home : own, number },
  };
}

/**
 * Returns the logs whose folder or package contains the file, in groups from nearest to farthest. If none contains it,
 * all logs form one group.
 */
function logsAround({ logs }: Catalogue, path: string): DecisionLog[][] {
  if (logs.length === 1) return [logs];
  const nearness = (log: DecisionLog): number =>
    [log.folder, packageOf(log)].find((folder) => isWithin(path, folder))?.length ?? -1;
  const steps = unique(logs.map(nearness).filter((step) => step >= 0)).sort((a, b) => b - a);
  return steps.length ? steps.map((step) => logs.filter((log) => nearness(log) === step)) : [logs];
}

/**
 * Returns the records with the same number in other logs that the text could also mean. A document may refer to any
 * package below its own, and any file may refer to a package that it names next to the id.
 */
function alternativesInOtherLogs(
  { logs }: Catalogue,
  from: string,
  { number, suffix, around = '' }: Id,
  { records: [own] }: Resolution,
): DecisionRecord[] {
  if (!own || logs.length === 1 || isWithin(from, own.log.folder)) return [];
  const mayBeMeant = (folder: string): boolean =>
    folder !== '' &&
    (around.toLowerCase().includes(nameOf(folder).toLowerCase()) ||
      (isDocument(from) && isWithin(folder, packageOf(own.log))));
  return logs
    .filter(
      (log) =>
        log.series === own.log.series &&
        log.proposals?.series === own.log.proposals?.series &&
        mayBeMeant(packageOf(log)),
    )
    .flatMap((log) => recordsWithNumber(log, number, suffix));
}

/** Resolves an id that is written in a file which is not a record. The nearest logs are tried first. */
function fromOutside(catalogue: Catalogue, from: string, id: Id): Resolution {
  // An id without a series prefers the logs that have no series.
  const fitting = (group: DecisionLog[]): DecisionLog[] =>
    id.series || group.every(({ series }) => series) ? group : group.filter(({ series }) => !series);
  const groups = logsAround(catalogue, from).map((group) => fitting(group).map((log) => fromLog(catalogue, log, id)));
  for (const group of groups) {
    const records = unique(group.flatMap((found) => found.records));
    const best =
      group.find((found) => found.records.length && found.certain) ?? group.find((found) => found.records.length);
    if (!best) continue;
    const rivals = unique([...records, ...alternativesInOtherLogs(catalogue, from, id, best)]);
    return rivals.length > best.records.length ? toSeveral(rivals, 'several logs have that number') : best;
  }
  return groups[0]?.find(({ kind }) => kind === 'missing') ?? groups[0]?.[0] ?? noRecord('there is no log');
}

export function byNumber(catalogue: Catalogue, from: string, id: Id): Resolution {
  const own = catalogue.byPath.get(from)?.log;
  return own ? fromLog(catalogue, own, id) : fromOutside(catalogue, from, id);
}
