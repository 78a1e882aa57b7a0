import { argumentFor, idOf } from '../log/ids.js';
import { locatedAt, statusPlace } from './parts.js';
import type { LogRule } from './rule.js';

export const missingSuccessor: LogRule = {
  scope: 'log',
  summary: 'A record is superseded, and nothing names its successor',
  severity: 'warning',
  check: ({ logs }) => {
    const succeeded = new Set(logs.supersessions.map(({ older }) => older));
    return logs.records
      .filter(
        (record) =>
          record.status === 'superseded' &&
          !record.facts.namesSuccessor &&
          !record.facts.unreadable &&
          !succeeded.has(record),
      )
      .map((record) => ({
        ...locatedAt(statusPlace(record)),
        message: `${idOf(record)} is superseded, but does not say by what`,
        help: `run \`adr-guard supersede ${argumentFor(record, logs)} --by <id>\`, or \`adr-guard status ${argumentFor(record, logs)} deprecated\` if nothing replaced it`,
      }));
  },
};
