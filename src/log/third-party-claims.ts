import type { Claim, ClaimParty } from '../languages/claim.js';
import { isProposalSeries } from '../languages/proposals.js';
import type { DecisionLog } from './model.js';

/**
 * Removes the claims about other projects' proposals, such as "RFC 12" when no log here has RFCs, or "this RFC" in an
 * ADR.
 */
export function dropThirdPartyClaims(logs: readonly DecisionLog[]): void {
  const known = new Set(logs.map(({ proposals }) => proposals?.series));
  const isThirdParty = (party: ClaimParty): boolean =>
    party !== 'self' && isProposalSeries(party.series) && !known.has(party.series) && !party.url;
  for (const { records, proposals } of logs) {
    const isKept = ({ newer, older, ownSeries = proposals?.series }: Claim): boolean =>
      ownSeries === proposals?.series && !isThirdParty(newer) && !isThirdParty(older);
    for (const record of records) {
      const { claims, amendments } = record.facts;
      if (claims?.every(isKept) === false || amendments?.every(isKept) === false)
        record.facts = { ...record.facts, claims: claims?.filter(isKept), amendments: amendments?.filter(isKept) };
    }
  }
}
