import { idOf, recordsWithNumber } from '../log/ids.js';
import { renumberHelp } from './duplicate-number.js';
import { locatedAt, titlePlace } from './problem-parts.js';
import { type Problem, ruleWithNeeds } from './rule.js';

export const reusedNumber = ruleWithNeeds({
  summary: "A new record takes a deleted one's number",
  severity: 'warning',
  needs: ['added', 'formerHolder'],
  check: ({ added, formerHolder }) =>
    added.flatMap((record): Problem | [] => {
      // If two existing records have the number, `duplicate-number` reports that instead.
      const former = recordsWithNumber(record.log, record.number, record.suffix).length === 1 && formerHolder(record);
      if (!former) return [];
      return {
        ...locatedAt(titlePlace(record)),
        message: `${idOf(record)} was "${former.title}" until commit ${former.commit.slice(0, 7)} deleted it, so old citations now lead to this record`,
        help: renumberHelp(record),
        related: [{ path: former.path, message: `${former.title} (deleted)` }],
      };
    }),
});
