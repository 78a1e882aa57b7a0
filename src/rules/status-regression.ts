import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { argumentFor, idOf } from '../log/ids.js';
import { causes, locatedAt, statusPlace, statusWord } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';

export const statusRegression = ruleWithNeeds({
  summary: 'The change moves a decided record back to proposed',
  severity: 'off',
  needs: ['revised'],
  check: ({ revised, logs }) =>
    revised.flatMap(({ record, earlier }) => {
      const [was] = earlier;
      const wasSettled = earlier.every(({ status }) => status === 'accepted' || isRetired(status));
      if (!was || !wasSettled || record.status !== 'proposed') return [];
      return {
        ...locatedAt(statusPlace(record)),
        causes: [causes.line(statusPlace(record))],
        message: `${idOf(record)} goes back from ${statusWord(was)} to Proposed`,
        help: remedy`run ${action('status', argumentFor(record, logs), was.status)}, and propose the change in a new record`,
      };
    }),
});
