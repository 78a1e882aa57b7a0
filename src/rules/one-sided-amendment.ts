import { action, remedy } from '../base/remedy.js';
import { amendmentsWithoutBackReference } from '../log/amendments.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, claimPlace, isRevisedSince, locatedAt, statusPlace } from './problem-parts.js';
import type { Rule } from './rule.js';

export const oneSidedAmendment: Rule = {
  summary: 'The change amends a record that does not point to its amendment',
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs, settings }) =>
    amendmentsWithoutBackReference(logs).flatMap((pair) => {
      const { newer, older } = pair;
      const own = pair.claims.filter(({ author }) => author === newer);
      const stated = own.find((one) => one.claim.source !== 'prose' || one.plain) ?? own[0];
      // Vague wording usually describes an addition and not a change, so report an uncertain amendment only if the
      // config sets this rule's severity.
      if (!stated || (!pair.certain && settings.rules['one-sided-amendment'] === undefined)) return [];
      return {
        ...locatedAt(claimPlace(stated)),
        message: `${idOf(newer)} ${pair.certain ? 'amends' : 'seems to amend'} ${idOf(older)}, which does not mention it`,
        help: remedy`run ${action('amend', argumentFor(older, logs), '--by', argumentFor(newer, logs))} to add the link`,
        related: [statusPlace(older)],
        subjects: [older.path, newer.path],
        causes: [causes.pair(pair)],
        restsOn: { relation: pair },
        only: 'at the change',
        wasIn: (earlier) => isRevisedSince(earlier, older),
        fix: { kind: 'amend', pair },
      };
    }),
};
