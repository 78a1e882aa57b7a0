import { unique } from '../base/collections.js';
import { changersOf, replacementsOf, type Standing, standingOf } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';

/** Records that bear on another. */
export interface Later {
  published: DecisionRecord[];
  /** Some are not on the site. */
  hasMore: boolean;
}

export interface Verdict {
  standing: Standing;
  /** As the whole file states it, also where the page hides those words. */
  status: DecisionRecord['status'];
  /** What is in force in its place, and what changes a part of it. */
  replacements: Later;
  changers: Later;
}

/** A record that is not published still retires or amends one that is. So this goes by the `whole` logs. */
export function verdictOn(record: DecisionRecord, published: LogSet, whole: readonly LogSet[]): Verdict {
  const twins = whole.flatMap((logs) => {
    const twin = logs.byPath.get(record.path);
    return twin ? { logs, twin } : [];
  });
  const later = (find: (logs: LogSet, record: DecisionRecord) => DecisionRecord[]): Later => {
    const paths = unique(twins.flatMap(({ logs, twin }) => find(logs, twin).map(({ path }) => path)));
    const found = paths.flatMap((path) => published.byPath.get(path) ?? []);
    return { published: found, hasMore: found.length < paths.length };
  };
  const standings = twins.map(({ logs, twin }) => standingOf(logs, twin));
  return {
    standing: standings.find((one) => one === 'retired') ?? standings[0] ?? standingOf(published, record),
    status: (twins[0]?.twin ?? record).status,
    replacements: later(replacementsOf),
    changers: later(changersOf),
  };
}
