import { idOf } from '../log/ids.js';
import { placeIn } from './parts.js';
import type { Rule } from './rule.js';

export const unreadableRecord: Rule = {
  summary: 'A record cannot be read',
  severity: 'error',
  check: ({ logs }) =>
    logs.records
      .filter(({ facts }) => facts.unreadable)
      .map((record) => ({
        message: `${idOf(record)} cannot be read: ${record.facts.unreadable?.text}`,
        help: 'mend the file, or list it under `ignore` in the config if it is no record',
        at: placeIn(record, record.facts.unreadable),
        subjects: [record.path],
      })),
};
