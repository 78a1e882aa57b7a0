import { UserError } from '../../base/errors.js';
import { listed } from '../../base/prose.js';
import type { Status } from '../../languages/status.js';
import { allowedStatusFor, isAllowedStatus } from '../../rules/policy.js';
import type { RuleSettings } from '../../rules/settings.js';

export function isAllowed({ allowedStatuses }: RuleSettings, written: string): boolean {
  return !allowedStatuses.length || isAllowedStatus(allowedStatuses, written);
}

/**
 * This word, or else the one that the policy has for the same status. A word that `isAsked` for by name is never
 * exchanged, since "withdrawn" says something other than "rejected".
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
