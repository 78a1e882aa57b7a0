import { argumentFor, idOf } from '../log/ids.js';
import type { ChangeRule } from './rule.js';

export const rewrittenDecision: ChangeRule = {
  scope: 'change',
  summary: 'The change rewords the Decision of an accepted record',
  severity: 'off',
  check: ({ change, logs }) =>
    change.revised
      .filter(
        ({ record: { facts }, earlier }) =>
          !facts.unreadable &&
          earlier.every(
            (was) => was.status === 'accepted' && was.facts.decision && was.facts.decision[0] !== facts.decision?.[0],
          ),
      )
      .map(({ record }) => ({
        message: `the Decision of ${idOf(record)} is reworded after it was accepted`,
        help: `restore it, and run \`adr-guard new "<topic>" --supersedes ${argumentFor(record, logs)}\``,
        at: { path: record.path, line: record.facts.decision?.[1] ?? 1 },
        subjects: [record.path],
      })),
};
