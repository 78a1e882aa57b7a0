import { argumentFor, idOf } from '../log/ids.js';
import { isRetired } from '../record/status/words.js';
import { locatedAt, statusPlace, statusWord } from './parts.js';
import type { ChangeRule } from './rule.js';

export const statusRegression: ChangeRule = {
  scope: 'change',
  summary: 'The change moves a settled status back to proposed',
  severity: 'off',
  check: ({ change, logs }) =>
    change.revised.flatMap(({ record, earlier }) => {
      const [was] = earlier;
      if (
        !was ||
        record.status !== 'proposed' ||
        !earlier.every(({ status }) => status === 'accepted' || isRetired(status))
      )
        return [];
      return {
        ...locatedAt(statusPlace(record)),
        message: `${idOf(record)} goes back from ${statusWord(was)} to Proposed`,
        help: `run \`adr-guard status ${argumentFor(record, logs)} ${was.status}\`, and propose the change in a new record`,
      };
    }),
};
