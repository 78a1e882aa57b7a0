import { groupBy, once, only } from '../base/collections.js';
import type { Claim } from '../languages/claim.js';
import { CONTAINS_BY } from '../languages/en/log-words.js';
import { isRetired } from '../languages/status.js';
import { withCertainty } from './certainty.js';
import { habitFinder, isFrozen } from './conventions.js';
import { isExplained } from './glosses.js';
import { precedes } from './ids.js';
import type { Amendment, Catalogue, DecisionRecord, LogSet, ResolvedClaim } from './model.js';
import { mayCite } from './references/cited.js';
import { possibleRecords } from './references/resolution.js';
import { resolveParty } from './references/resolve.js';

type StatedAmendment = ResolvedClaim & Pick<Amendment, 'newer' | 'older'>;

function resolveClaim(catalogue: Catalogue, author: DecisionRecord, claim: Claim): StatedAmendment | [] {
  const found = [claim.newer, claim.older].map((party) => resolveParty(catalogue, author, party));
  const [newer, older] = found.map((one) => only(possibleRecords(one)));
  if (!newer || !older || newer === older || newer.status === 'rejected') return [];
  // A record rarely amends a later one. Accept such a claim only if it is plain and its direction is explicit, because
  // the wording was more likely misread.
  const saysDirection = author === newer || author.facts.language || CONTAINS_BY.test(claim.excerpt);
  if (precedes(newer, older) && !(claim.plain && !claim.eitherWay && saysDirection)) return [];
  const sure = found.every(({ certain }) => certain);
  const isPlain = once(
    () => claim.plain && sure && (author === newer || author === older) && isExplained(claim, true, newer, older),
  );
  return {
    claim,
    author,
    newer,
    older,
    partial: true,
    sure,
    get plain() {
      return isPlain();
    },
  };
}

/** Resolves all amendment claims into one entry per pair of records. A rejected record amends nothing. */
export function resolveAmendments(catalogue: Catalogue, today: string): Amendment[] {
  const stated = catalogue.records.flatMap(
    (author) => author.facts.amendments?.flatMap((claim) => resolveClaim(catalogue, author, claim)) ?? [],
  );
  return Array.from(groupBy(stated, ({ newer, older }) => `${newer.path}\0${older.path}`).values(), (claims) => {
    const { newer, older } = claims[0] as StatedAmendment;
    const state = newer.status === 'proposed' ? 'pending' : 'effective';
    return withCertainty(catalogue, { kind: 'amends', newer, older, partial: true, claims, state } as const, today);
  });
}

/**
 * Returns the amendments that the newer record states while the older record does not cite it back. Skips them in a log
 * that usually has no such back references.
 */
export function amendmentsWithoutBackReference(logs: LogSet): Amendment[] {
  const stated = logs.amendments.filter(
    ({ state, newer, claims }) => state === 'effective' && claims.some(({ author }) => author === newer),
  );
  return [...groupBy(stated, ({ older }) => older.log)].flatMap(([log, pairs]) => {
    if (isFrozen(logs, log)) return [];
    const withoutBackReference = pairs.filter(({ older, newer }) => !mayCite(logs, older, newer));
    // Some logs never edit an accepted record, so a missing back reference is normal there.
    const isHabit = habitFinder(pairs, withoutBackReference, 2);
    const isNotRetired = ({ status }: DecisionRecord): boolean => !isRetired(status);
    return withoutBackReference.filter(
      (pair) => !isHabit(pair) && isNotRetired(pair.older) && isNotRetired(pair.newer) && !pair.older.facts.unreadable,
    );
  });
}
