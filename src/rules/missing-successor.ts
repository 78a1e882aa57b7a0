import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import { locatedAt, statusPlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

export const missingSuccessor: Rule = {
  summary: 'A record is superseded, and nothing names its successor',
  severity: 'warning',
  check: ({ logs }) => {
    const succeeded = new Set(logs.supersessions.map(({ older }) => older));
    return logs.records
      .filter((record) => record.status === 'superseded' && !succeeded.has(record))
      .filter(({ facts }) => !facts.namesSuccessor && !facts.pointsOn && !facts.unreadable)
      .map(
        (record): Problem => ({
          ...locatedAt(statusPlace(record)),
          message: `${idOf(record)} is superseded, but names no record as its successor`,
          help: remedy`run ${action('supersede', argumentFor(record, logs), '--by', '<id>')}, or ${action('status', argumentFor(record, logs), 'deprecated')} if nothing replaced it`,
          only: Boolean(record.facts.explainsRetirement) && 'on request',
        }),
      );
  },
};
