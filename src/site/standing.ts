import { unique } from '../base/collections.js';
import { isRetired } from '../languages/status.js';
import { changersOf, isInForce, replacementsOf } from '../log/in-force.js';
import type { DecisionRecord, LogSet } from '../log/model.js';

export type Standing = 'in-force' | 'open' | 'other' | 'retired';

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
  const replacements = later(replacementsOf);
  const { status, facts } = twins[0]?.twin ?? record;
  const standing = (): Standing => {
    if (facts.unreadable) return 'other';
    if (twins.every(({ logs, twin }) => isInForce(logs, twin))) return 'in-force';
    const isReplaced = replacements.hasMore || replacements.published.length > 0;
    if (isRetired(status) || status === 'accepted' || status === 'none' || isReplaced) return 'retired';
    return status === 'proposed' ? 'open' : 'other';
  };
  return { standing: standing(), status, replacements, changers: later(changersOf) };
}
