import { compareText } from '../../base/collections.js';
import { isRetired } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import type { LogSet } from '../../log/model.js';
import { standingSupersessions } from '../../log/supersessions.js';
import type { Listing } from '../../report/report.js';

type Pair = { new: string; old: string };

const byPaths = (a: Pair, b: Pair): number => compareText(a.new, b.new) || compareText(a.old, b.old);

export function toListing(logs: LogSet, active = false): Listing {
  const records = logs.records.filter(({ status }) => !active || !isRetired(status));
  return {
    records: records.map((record) => ({
      path: record.path,
      id: idOf(record),
      number: record.number,
      title: record.title,
      status: record.status,
      category: record.facts.category?.text ?? null,
      taskLinks: record.facts.taskLinks ?? [],
    })),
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
