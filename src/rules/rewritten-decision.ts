import { action, remedy } from '../base/remedy.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { causes, placeIn } from './problem-parts.js';
import { ruleWithNeeds } from './rule.js';

const rewords = ({ facts }: DecisionRecord, { status, facts: { decision } }: DecisionRecord): boolean =>
  status === 'accepted' && decision !== undefined && decision !== facts.decision;

export const rewrittenDecision = ruleWithNeeds({
  summary: 'The change rewords the Decision of an accepted record',
  severity: 'off',
  needs: ['revised'],
  check: ({ revised, logs }) =>
    revised
      .filter(({ record, earlier }) => !record.facts.unreadable && earlier.every((was) => rewords(record, was)))
      .map(({ record }) => ({
        message: `the Decision of ${idOf(record)} is reworded after it was accepted`,
        help: remedy`restore it, and run ${action('new', '"<topic>"', '--supersedes', argumentFor(record, logs))}`,
        at: placeIn(record, record.facts.decisionHeading),
        causes: [causes.wording(record)],
      })),
});
