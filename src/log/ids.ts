import { groupBy, unique } from '../base/collections.js';
import { pastedPath } from '../base/pasted-path.js';
import { hasNumberPlaceholder } from '../languages/record-name.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';

/** Pads a number with zeros to the width of this record's number, or to four digits if the record has none. */
export function padLike(record: DecisionRecord | undefined, number: number): string {
  return String(number).padStart(record?.name.kind === 'numbered' ? record.name.digits.length : 4, '0');
}

const qualifierOf = ({ external }: DecisionLog): string => (external ? `${external.name}:` : '');

/** The id that a number would have in this log. */
export function idInLog(log: DecisionLog, number: number, like: DecisionRecord | undefined = log.records[0]): string {
  return qualifierOf(log) + ownIdInLog(log, number, like);
}

function ownIdInLog(log: DecisionLog, number: number, like: DecisionRecord | undefined): string {
  if (log.proposals) return log.proposals.prefix + String(number).padStart(log.proposals.width, '0');
  const model =
    like && hasNumberPlaceholder(like.name) ? log.records.find(({ name }) => name.kind === 'numbered') : like;
  const prefix = log.series && model && !model.name.date ? model.name.prefix : 'ADR-';
  return prefix + padLike(model, number);
}

/** Returns the id to show, such as `ADR-0011` or `RFC 12`. For a record without a number, this is its file name. */
export function idOf(record: DecisionRecord): string {
  return record.number === null
    ? qualifierOf(record.log) + record.name.stem
    : idInLog(record.log, record.number, record) + record.suffix;
}

/**
 * Returns the path to show to the user. A path in a fetched external log starts with that log's name, as in
 * `org:docs/adr/0004-queues.md`.
 */
export function pathOf({ path, log }: { path: string; log?: DecisionLog }): string {
  const { name, folder } = log?.external ?? {};
  return folder ? `${folder}/${path}` : name ? `${name}:${path}` : path;
}

/** True for a log of proposals with many gaps in its numbers, as when they are numbered by pull request. */
export function hasSparseProposalNumbers({ proposals, byNumber }: DecisionLog): boolean {
  return (
    proposals !== undefined &&
    [...byNumber.keys()].filter((number) => !byNumber.has(number + 1)).length * 5 > byNumber.size + 5
  );
}

/** The words that the ids of these logs begin with, in lower case. */
export function idWords({ logs }: Pick<Catalogue, 'logs'>): string[] {
  return unique(['adr', ...logs.flatMap(({ proposals }) => proposals?.series ?? [])]);
}

export function recordsWithNumber(log: DecisionLog | undefined, number: number | null, suffix = ''): DecisionRecord[] {
  return log?.byNumber.get(number ?? -1)?.filter((record) => record.suffix === suffix) ?? [];
}

/** True if another log of this repository has a record with the same id. */
export function sharesId({ logs }: Catalogue, record: DecisionRecord): boolean {
  const { log: own, number, suffix } = record;
  const hasLikeIds = (log: DecisionLog): boolean =>
    log !== own && log.series === own.series && log.proposals?.series === own.proposals?.series;
  return !own.external && logs.some((log) => hasLikeIds(log) && recordsWithNumber(log, number, suffix).length > 0);
}

/** Returns the shortest command-line argument that identifies this record. */
export function argumentFor(record: DecisionRecord, { logs }: Catalogue): string {
  const { number, suffix, path } = record;
  if (record.log.external) return pastedPath(idOf(record));
  const holders = logs.flatMap((log) => recordsWithNumber(log, number, suffix));
  return holders.length === 1 ? `${number}${suffix}` : pastedPath(path);
}

/**
 * True if `a` was written before `b`, judging by their numbers or dates. Undefined if their names do not show the
 * order.
 */
export function precedes(a: DecisionRecord, b: DecisionRecord): boolean | undefined {
  if (a.log !== b.log) return undefined;
  if (a.number !== null && b.number !== null) return a.number === b.number ? undefined : a.number < b.number;
  const areDated = a.name.kind === 'dated' && b.name.kind === 'dated' && a.name.digits !== b.name.digits;
  return areDated && /^\d{4}/.test(a.name.digits) ? a.name.digits < b.name.digits : undefined;
}

/** Returns each group of records in one log that have the same number and suffix. */
export function duplicateNumberGroups({ logs }: Catalogue): DecisionRecord[][] {
  const shared = logs.flatMap((log) => [...log.byNumber.values()].filter((holders) => holders.length > 1));
  return shared
    .flatMap((holders) => [...groupBy(holders, ({ suffix }) => suffix).values()])
    .filter((holders) => holders.length > 1);
}
