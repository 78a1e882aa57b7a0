import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { statusOfStatement } from '../log/catalogue.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, placeIn } from './problem-parts.js';
import type { Rule } from './rule.js';

export const conflictingStatus: Rule = {
  summary: 'One record states two different current statuses',
  severity: 'error',
  check: ({ logs, settings }) =>
    logs.records
      .filter(({ conflict }) => conflict)
      .flatMap((record) => {
        const { statement, status, conflict: other } = record;
        if (!statement || !other) return [];
        const bothRetire = isRetired(status) && isRetired(statusOfStatement(other, settings.statuses));
        const banner = [statement, other].find(({ form }) => form === 'banner');
        const setStatus = action('status', argumentFor(record, logs), '<status>');
        return {
          message: `${idOf(record)} is both "${statement.text}" and "${other.text}"`,
          help: banner
            ? remedy`if the banner on line ${String(banner.line)} is correct, run ${setStatus} with the banner's status; if not, reword or delete it`
            : remedy`run ${setStatus} with the correct status`,
          at: placeIn(record, statement),
          excerpt: statement.text,
          related: [{ ...placeIn(record, other), message: other.text }],
          causes: [causes.status(record)],
          fix: { kind: 'undecided', reason: 'either status may be the correct one' } as const,
          only: bothRetire && ('on request' as const),
          restsOn: {
            guess:
              (bothRetire && 'both statuses mean that the record no longer applies') ||
              ((statement.isWeak ?? other.isWeak) && 'one of them may not be its status'),
          },
        };
      }),
};
