import { groupBy, once, only } from '../base/collections.js';
import type { Claim } from '../languages/claim.js';
import { isRetired } from '../languages/status.js';
import { withCertainty } from './certainty.js';
import { habitFinder, isFrozen } from './conventions.js';
import { isExplained } from './glosses.js';
import { precedes } from './ids.js';
import type { Amendment, Catalogue, DecisionRecord, LogSet, ResolvedClaim } from './model.js';
import { mayCite } from './references/cited.js';
import { possibleRecords } from './references/resolution.js';
import { resolveParty } from './references/resolve.js';

type Stated = ResolvedClaim & Pick<Amendment, 'newer' | 'older'>;

function resolveClaim(catalogue: Catalogue, author: DecisionRecord, claim: Claim): Stated | [] {
  const found = [claim.newer, claim.older].map((party) => resolveParty(catalogue, author, party));
  const [newer, older] = found.map((one) => only(possibleRecords(one)));
  if (!newer || !older || newer === older || newer.status === 'rejected') return [];
  // A record is amended in place too, so loose wording that has it amend a later one was more likely misread.
  const saysDirection = author === newer || author.facts.language || /\bby\b/i.test(claim.excerpt);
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

/** One entry per pair of records. A rejected record amends nothing. */
export function resolveAmendments(catalogue: Catalogue, today: string): Amendment[] {
  const stated = catalogue.records.flatMap(
    (author) => author.facts.amendments?.flatMap((claim) => resolveClaim(catalogue, author, claim)) ?? [],
  );
  return Array.from(groupBy(stated, ({ newer, older }) => `${newer.path}\0${older.path}`).values(), (claims) => {
    const { newer, older } = claims[0] as Stated;
    const state = newer.status === 'proposed' ? 'pending' : 'effective';
    return withCertainty(catalogue, { kind: 'amends', newer, older, partial: true, claims, state } as const, today);
  });
}

/** Those that the newer record states and the older one does not point to, unless the log's habit is not to. */
export function unansweredAmendments(logs: LogSet): Amendment[] {
  const stated = logs.amendments.filter(
    ({ state, newer, claims }) => state === 'effective' && claims.some(({ author }) => author === newer),
  );
  return [...groupBy(stated, ({ older }) => older.log)].flatMap(([log, pairs]) => {
    if (isFrozen(logs, log)) return [];
    const silent = pairs.filter(({ older, newer }) => !mayCite(logs, older, newer));
    // Some logs never edit an accepted record.
    const isHabit = habitFinder(pairs, silent, 2);
    const isNotRetired = ({ status }: DecisionRecord): boolean => !isRetired(status);
    return silent.filter(
      (pair) => !isHabit(pair) && isNotRetired(pair.older) && isNotRetired(pair.newer) && !pair.older.facts.unreadable,
    );
  });
}
