import { compareText } from '../../base/collections.js';
import { shorten } from '../../base/prose.js';
import { isRetired, type Status } from '../../languages/status.js';
import { dateFinder } from '../../log/dates.js';
import { effectOfRelation, relationsIn } from '../../log/family.js';
import { idOf, pathOf, sharesId } from '../../log/ids.js';
import { changersOf, replacementsOf, standingOf, uncertainRelationsOn } from '../../log/in-force.js';
import { categoriesOf, hasLabels, type Labels } from '../../log/labels.js';
import type { DecisionRecord, LogSet, Relation } from '../../log/model.js';
import type { Headline, Relative } from '../../report/answers.js';
import type { ListedRecord, Listing, RelationState } from '../../report/report.js';

function identityOf(record: DecisionRecord): Pick<ListedRecord, 'path' | 'id' | 'log'> {
  const log = record.log.external?.name;
  return { path: pathOf(record), id: idOf(record), ...(log && { log }) };
}

export function listedRecord(record: DecisionRecord, date: string | null): ListedRecord {
  const { number, title, status, facts } = record;
  const [category, taskLinks] = [categoriesOf(record).join(', ') || null, facts.taskLinks ?? []];
  return { ...identityOf(record), number, title, status, date, category, tags: facts.tags ?? [], taskLinks };
}

export function headlineOf(logs: LogSet, record: DecisionRecord): Headline {
  const { title, status, statement } = record;
  const changedBy = changersOf(logs, record).map(idOf);
  const replacedBy = isRetired(status) ? [] : replacementsOf(logs, record).map(idOf);
  const exceptions =
    logs.crossings?.filter(({ newer, certain }) => newer === record && certain && !record.log.external) ?? [];
  const exceptionTo = exceptions.map(({ older }) => idOf(older));
  const uncertain = uncertainRelationsOn(logs, record).map((pair) => ({
    relation: effectOfRelation(pair),
    by: idOf(pair.newer),
    reason: pair.reason,
  }));
  return {
    ...identityOf(record),
    ...(sharesId(logs, record) && { folder: record.log.folder || '.' }),
    title,
    status,
    ...(replacedBy.length > 0 && { replacedBy }),
    ...(status === 'other' && statement && { statusText: shorten(statement.text, 40) }),
    ...(changedBy.length > 0 && { changedBy }),
    ...(exceptionTo.length > 0 && { exceptionTo }),
    ...(uncertain.length > 0 && { uncertain }),
  };
}

function stateOf({ state, certain, reason, newer, older }: Relation): RelationState {
  const isException = certain && older.log.external !== undefined && !newer.log.external;
  return { pending: state === 'pending', certain, ...(!certain && { reason }), ...(isException && { isException }) };
}

/** Describes `record` as it is listed under the other record of the relation `pair`. */
export function relativeOf(logs: LogSet, record: DecisionRecord, pair: Relation): Relative {
  return {
    ...headlineOf(logs, record),
    ...(pair.kind === 'supersedes' && { partial: pair.partial }),
    ...stateOf(pair),
  };
}

export interface Selection extends Labels {
  /** Leaves out the retired records. */
  active?: boolean;
  statuses?: readonly Status[];
  /** Keeps only these records, and their relations. */
  family?: ReadonlySet<DecisionRecord>;
}

export function toListing(logs: LogSet, { active, statuses, family, ...labels }: Selection = {}): Listing {
  const records = logs.records.filter(
    (record) =>
      !(active && standingOf(logs, record) === 'retired') &&
      (statuses?.includes(record.status) ?? true) &&
      hasLabels(record, labels) &&
      (family?.has(record) ?? true),
  );
  const pairs = relationsIn(logs)
    .filter(({ newer }) => family?.has(newer) ?? true)
    .sort((a, b) => compareText(a.newer.path, b.newer.path) || compareText(a.older.path, b.older.path));
  const ends = ({ newer, older }: Relation): { new: string; old: string } => ({
    new: pathOf(newer),
    old: pathOf(older),
  });
  const dateOf = dateFinder();
  return {
    records: records.map((record) => listedRecord(record, dateOf(record))),
    supersessions: pairs.flatMap((pair) =>
      pair.kind === 'supersedes' ? { ...ends(pair), partial: pair.partial, ...stateOf(pair) } : [],
    ),
    amendments: pairs.flatMap((pair) => (pair.kind === 'amends' ? { ...ends(pair), ...stateOf(pair) } : [])),
  };
}
