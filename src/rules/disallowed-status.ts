import { listed } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { wordsOf } from '../base/words.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import type { StatusStatement } from '../record/facts.js';
import { allowedStatusFor, isAllowedStatus, policyAt } from './policy.js';
import { causes, placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/**
 * Returns the record's statuses, except banners. A banner such as "This record has been replaced" is a sentence, so it
 * cannot be compared with a list of status words.
 */
export function statusFields({ facts }: DecisionRecord): StatusStatement[] {
  return facts.statuses?.filter(({ form }) => form !== 'banner') ?? [];
}

/** True if the status is allowed. In a status history, "Amended in May" below "Accepted" still counts as "Accepted". */
export function isAllowedStatement(allowed: readonly string[], { text, earlierText = text }: StatusStatement): boolean {
  return isAllowedStatus(allowed, text) || isAllowedStatus(allowed, earlierText);
}

export const disallowedStatus: Rule = {
  summary: 'A status is not listed in `allowedStatuses`',
  severity: 'error',
  setting: 'allowedStatuses',
  check: ({ logs, settings }) =>
    logs.records.flatMap((record): Problem | [] => {
      const policy = policyAt(settings, record.path);
      const { allowedStatuses } = policy;
      const stated = statusFields(record).find((one) => !isAllowedStatement(allowedStatuses, one));
      if (!stated || !allowedStatuses.length) return [];
      const synonym = record.status === 'other' ? undefined : allowedStatusFor(policy, record.status);
      const at = placeIn(record, stated);
      return {
        at,
        excerpt: stated.text,
        message: `${idOf(record)} has the status "${stated.text}", and \`allowedStatuses\` allows only ${listed(allowedStatuses, 12)}`,
        help: synonym
          ? `write "${synonym}"`
          : remedy`run ${action('status', argumentFor(record, logs), '<status>')} with one of those`,
        detail: wordsOf(stated.text)[0] ?? stated.text,
        causes: [causes.line(at)],
      };
    }),
};
