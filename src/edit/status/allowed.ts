import { UserError } from '../../base/errors.js';
import { listed } from '../../base/prose.js';
import type { Status } from '../../languages/status.js';
import { allowedStatusFor, isAllowedStatus } from '../../rules/policy.js';
import type { RuleSettings } from '../../rules/settings.js';

export function isAllowed({ allowedStatuses }: RuleSettings, written: string): boolean {
  return !allowedStatuses.length || isAllowedStatus(allowedStatuses, written);
}

/**
 * Returns `word` if the policy allows it, or else the policy's word for the same status. If the user asked for this
 * exact word (`isAsked`), it throws instead, since "withdrawn" does not mean the same as "rejected".
 */
export function allowedWord(
  policy: RuleSettings,
  word: string,
  { kind, isAsked }: { kind: Status; isAsked?: boolean },
): string {
  if (isAllowed(policy, word)) return word;
  const synonym =
    kind === 'other'
      ? undefined
      : allowedStatusFor(policy, kind)
          ?.replace(/^\P{L}+/u, '')
          .toLowerCase();
  if (synonym && !isAsked) return synonym;
  throw new UserError(
    `the status "${word}" is not allowed: \`allowedStatuses\` lists only ${listed(policy.allowedStatuses, 12)}`,
    synonym ? `use "${synonym}"` : 'use one of those, or add it to `allowedStatuses` in the config',
  );
}
