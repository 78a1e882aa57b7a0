import type { Claim, Party } from '../languages/claim.js';
import { isProposalSeries } from '../languages/proposals.js';
import type { DecisionLog } from './model.js';

/** Drops the claims that are about other people's proposals: an "RFC 12" that no log has ids like, or "this RFC" in an ADR. */
export function dropOthersClaims(logs: readonly DecisionLog[]): void {
  const known = new Set(logs.map(({ proposals }) => proposals?.series));
  const isOthers = (party: Party): boolean =>
    party !== 'self' && isProposalSeries(party.series) && !known.has(party.series) && !party.url;
  for (const { records, proposals } of logs) {
    const isKept = ({ newer, older, ownSeries = proposals?.series }: Claim): boolean =>
      ownSeries === proposals?.series && !isOthers(newer) && !isOthers(older);
    for (const record of records) {
      const { claims, amendments } = record.facts;
      if (claims?.every(isKept) === false || amendments?.every(isKept) === false)
        record.facts = { ...record.facts, claims: claims?.filter(isKept), amendments: amendments?.filter(isKept) };
    }
  }
}
