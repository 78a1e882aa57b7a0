import { compareText } from '../../base/collections.js';
import { shorten } from '../../base/prose.js';
import { isRetired, type Status } from '../../languages/status.js';
import { dateFinder } from '../../log/dates.js';
import { familyOf } from '../../log/family.js';
import { idOf } from '../../log/ids.js';
import { changersOf, replacementsOf } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { standingSupersessions } from '../../log/supersessions.js';
import type { Headline } from '../../report/answers.js';
import type { ListedRecord, Listing } from '../../report/report.js';

type Pair = { new: string; old: string };

const byPaths = (a: Pair, b: Pair): number => compareText(a.new, b.new) || compareText(a.old, b.old);

export function listedRecord(record: DecisionRecord, date: string | null): ListedRecord {
  const { path, number, title, status, facts } = record;
  const [category, taskLinks] = [facts.category?.text ?? null, facts.taskLinks ?? []];
  return { path, id: idOf(record), number, title, status, date, category, taskLinks };
}

export function headlineOf(logs: LogSet, record: DecisionRecord): Headline {
  const { path, title, status, statement } = record;
  const changedBy = changersOf(logs, record).map(idOf);
  const replacedBy = isRetired(status) ? [] : replacementsOf(logs, record).map(idOf);
  return {
    path,
    id: idOf(record),
    title,
    status,
    ...(replacedBy.length > 0 && { replacedBy }),
    ...(status === 'other' && statement && { statusText: shorten(statement.text, 40) }),
    ...(changedBy.length > 0 && { changedBy }),
  };
}

export interface Selection {
  /** Leaves out the retired records. */
  active?: boolean;
  statuses?: readonly Status[];
}

export function toListing(logs: LogSet, { active, statuses }: Selection = {}): Listing {
  const records = logs.records.filter(
    ({ status }) => !(active && isRetired(status)) && (statuses?.includes(status) ?? true),
  );
  const dateOf = dateFinder();
  return {
    records: records.map((record) => listedRecord(record, dateOf(record))),
    supersessions: standingSupersessions(logs)
      .map(({ newer, older, partial, state }) => ({
        new: newer.path,
        old: older.path,
        partial,
        pending: state === 'pending',
      }))
      .sort(byPaths),
    amendments: logs.amendments
      .map(({ newer, older, pending }) => ({ new: newer.path, old: older.path, pending }))
      .sort(byPaths),
  };
}

/** The listing of one record's family alone. */
export function familyListing(logs: LogSet, members: readonly DecisionRecord[]): Listing {
  const paths = new Set(familyOf(logs, members).map(({ path }) => path));
  const { records, supersessions, amendments } = toListing(logs);
  return {
    records: records.filter(({ path }) => paths.has(path)),
    supersessions: supersessions.filter((pair) => paths.has(pair.new)),
    amendments: amendments.filter((pair) => paths.has(pair.new)),
  };
}
