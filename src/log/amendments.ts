import { groupBy, only } from '../base/collections.js';
import type { Party } from '../languages/claim.js';
import { isRetired } from '../languages/status.js';
import { habitFinder, isFrozen } from './conventions.js';
import { precedes } from './ids.js';
import { cites, lookUp } from './lookup.js';
import type { Amendment, Catalogue, DecisionRecord, LogSet } from './model.js';

/** One entry per pair of records. A rejected record amends nothing. */
export function resolveAmendments(catalogue: Catalogue): Amendment[] {
  const stated = catalogue.records
    .filter(({ facts }) => facts.amendments)
    .flatMap((author) => {
      const find = (party: Party): DecisionRecord | undefined => {
        const found = party === 'self' ? undefined : lookUp(catalogue, author, party);
        return found ? only(found.kind === 'found' ? found.records : []) : author;
      };
      return (author.facts.amendments ?? []).flatMap((claim) => {
        const [newer, older] = [find(claim.newer), find(claim.older)];
        if (!newer || !older || newer === older || newer.status === 'rejected') return [];
        // A record is amended in place too, so loose wording that has it amend a later one was more likely misread.
        return precedes(newer, older) &&
          !(
            claim.plain &&
            !claim.eitherWay &&
            (author === newer || author.facts.language || /\bby\b/i.test(claim.excerpt))
          )
          ? []
          : { newer, older, author, claim };
      });
    });
  return [...groupBy(stated, ({ newer, older }) => `${newer.path}\0${older.path}`).values()].flatMap((claims) =>
    claims.slice(0, 1).map(({ newer, older }) => ({ newer, older, pending: newer.status === 'proposed', claims })),
  );
}

/** Those that the newer record states and the older one does not point to, unless the log's habit is not to. */
export function unansweredAmendments(logs: LogSet): Amendment[] {
  const stated = logs.amendments.filter(
    ({ pending, newer, older, claims }) =>
      !pending && !isFrozen(logs, older.log.root) && claims.some(({ author }) => author === newer),
  );
  return [...groupBy(stated, ({ older }) => older.log.root).values()].flatMap((pairs) => {
    const silent = pairs.filter(({ older, newer }) => !cites(logs, older, newer));
    // Some logs never edit an accepted record.
    const isHabit = habitFinder(pairs, silent, 2);
    const isNotRetired = ({ status }: DecisionRecord): boolean => !isRetired(status);
    return silent.filter(
      (pair) => !isHabit(pair) && isNotRetired(pair.older) && isNotRetired(pair.newer) && !pair.older.facts.unreadable,
    );
  });
}
