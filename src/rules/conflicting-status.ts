import { kindOf } from '../log/catalogue.js';
import { argumentFor, idOf } from '../log/ids.js';
import { isRetired } from '../record/status/words.js';
import { causes, placeIn } from './parts.js';
import type { LogRule } from './rule.js';

export const conflictingStatus: LogRule = {
  scope: 'log',
  summary: 'One record states two different current statuses',
  severity: 'error',
  check: ({ logs, settings }) =>
    logs.records
      .filter(({ facts }) => (facts.statuses?.length ?? 0) > 1)
      .flatMap((record) => {
        const { statement, status, facts } = record;
        const other = facts.statuses?.find((stated) => ![status, 'other'].includes(kindOf(stated, settings.statuses)));
        if (!statement || !other) return [];
        return {
          message: `${idOf(record)} is both "${statement.text}" and "${other.text}"`,
          help: `run \`adr-guard status ${argumentFor(record, logs)} <status>\` with the true one`,
          at: placeIn(record, statement),
          excerpt: statement.text,
          related: [{ ...placeIn(record, other), message: other.text }],
          subjects: [record.path],
          causes: [causes.status(record)],
          // Deprecated and superseded agree on what matters.
          doubtful: isRetired(status) && isRetired(kindOf(other, settings.statuses)),
        };
      }),
};
