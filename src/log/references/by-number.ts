import { only, unique } from '../../base/collections.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { isProposalSeries } from '../../languages/proposals.js';
import { seriesOf } from '../../languages/record-name.js';
import type { Clues } from '../../record/references/reference.js';
import { holdersIn } from '../ids.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { packageOf } from '../packages.js';
import { noRecord, type Resolution, toRecord, toSeveral } from './resolution.js';

type Id = Clues & { number: number };

export function answersTo(log: DecisionLog, series: string): boolean {
  if (log.proposals || isProposalSeries(series)) return log.proposals?.series === series;
  const names = [log.series, seriesOf(log.records.at(-1)?.facts.headingId?.text ?? '')];
  return names.some((name) => name === series || name.endsWith(`-${series}`));
}

/** What the id means to a record of `own`. */
function fromLog({ logs, archived }: Catalogue, own: DecisionLog, { number, series, suffix, isBare }: Id): Resolution {
  // "ADR-4" is never RFC 4.
  const named = logs.filter((log) => (series ? answersTo(log, series) : !log.proposals || (isBare && log === own)));
  const home = named.includes(own) ? own : (only(named) ?? only(named.filter((log) => log.root === own.root)));
  const held = holdersIn(home, number, suffix);
  if (held.length > 1) return { ...toSeveral(held, 'several records hold that number'), isShared: true };
  if (held[0]) return toRecord(held[0], true, 'it holds that number');
  const whole = suffix ? only(holdersIn(home, number)) : undefined;
  if (whole) return toRecord(whole, false, 'its ending may name a passage of that record, or another record');
  if (named.some((log) => log.reserved.has(number))) return noRecord('a file that is not read holds that number');

  const elsewhere = named.flatMap((log) => log.byNumber.get(number) ?? []);
  const near =
    only(elsewhere.filter(({ log }) => series || log.root === own.root)) ??
    only(elsewhere.filter(({ log }) => log.folder === own.root && !log.series));
  if (near) return toRecord(near, false, 'only a neighbouring log has that number');
  if (elsewhere.length) return noRecord('only another log has that number');
  if (!home?.byNumber.size) return noRecord('no log has ids like it');
  if (home.proposals && number === 0) return noRecord('that is the index, which is generated');
  if (archived().has(number)) return noRecord('an archived file holds that number');
  return {
    kind: 'missing',
    records: [],
    certain: true,
    reason: 'no record has that number',
    misses: { log: home.proposals || home.external ? home : own, number },
  };
}

/** The logs whose folder or package holds the file, nearest first, or else all. */
function logsAround({ logs }: Catalogue, path: string): DecisionLog[][] {
  if (logs.length === 1) return [logs];
  const nearness = (log: DecisionLog): number =>
    [log.folder, packageOf(log)].find((folder) => isWithin(path, folder))?.length ?? -1;
  const steps = unique(logs.map(nearness).filter((step) => step >= 0)).sort((a, b) => b - a);
  return steps.length ? steps.map((step) => logs.filter((log) => nearness(log) === step)) : [logs];
}

/** The holders of the number in other logs that a text may mean too: a page may speak of any package below, and code of one that it names. */
function rivalsWithin(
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
    .flatMap((log) => holdersIn(log, number, suffix));
}

function fromOutside(catalogue: Catalogue, from: string, id: Id): Resolution {
  // An id with no series means a log that has none, where there is one.
  const fitting = (ring: DecisionLog[]): DecisionLog[] =>
    id.series || ring.every(({ series }) => series) ? ring : ring.filter(({ series }) => !series);
  const rings = logsAround(catalogue, from).map((ring) => fitting(ring).map((log) => fromLog(catalogue, log, id)));
  for (const ring of rings) {
    const records = unique(ring.flatMap((found) => found.records));
    const best =
      ring.find((found) => found.records.length && found.certain) ?? ring.find((found) => found.records.length);
    if (!best) continue;
    const rivals = unique([...records, ...rivalsWithin(catalogue, from, id, best)]);
    return rivals.length > best.records.length ? toSeveral(rivals, 'several logs have that number') : best;
  }
  return rings[0]?.find(({ kind }) => kind === 'missing') ?? rings[0]?.[0] ?? noRecord('there is no log');
}

export function byNumber(catalogue: Catalogue, from: string, id: Id): Resolution {
  const own = catalogue.byPath.get(from)?.log;
  return own ? fromLog(catalogue, own, id) : fromOutside(catalogue, from, id);
}
