import { brokenLink } from './broken-link.js';
import { conflictingStatus } from './conflicting-status.js';
import { dateFormat } from './date-format.js';
import { disallowedStatus } from './disallowed-status.js';
import { duplicateNumber } from './duplicate-number.js';
import { emptySection } from './empty-section.js';
import { fileNamePattern } from './file-name-pattern.js';
import { frozenRecord } from './frozen-record.js';
import { invalidDate } from './invalid-date.js';
import { leftoverPlaceholder } from './leftover-placeholder.js';
import { mislabelledLink } from './mislabelled-link.js';
import { missingDecision } from './missing-decision.js';
import { missingField } from './missing-field.js';
import { missingSection } from './missing-section.js';
import { missingStatus } from './missing-status.js';
import { missingSuccessor } from './missing-successor.js';
import { numberMismatch } from './number-mismatch.js';
import { oddFileName } from './odd-file-name.js';
import { oneSidedAmendment } from './one-sided-amendment.js';
import { oneSidedSupersession } from './one-sided-supersession.js';
import { overdueReview } from './overdue-review.js';
import { policiesOf } from './policy.js';
import { prematureSupersession } from './premature-supersession.js';
import { removedRecord } from './removed-record.js';
import { retiredCitation } from './retired-citation.js';
import { reusedNumber } from './reused-number.js';
import { rewrittenDecision } from './rewritten-decision.js';
import type { Need, Rule } from './rule.js';
import type { RuleSettings, Severity } from './settings.js';
import { similarTitle } from './similar-title.js';
import { staleIndex } from './stale-index.js';
import { stalePath } from './stale-path.js';
import { staleStatus } from './stale-status.js';
import { statusRegression } from './status-regression.js';
import { stuckProposal } from './stuck-proposal.js';
import { supersessionCycle } from './supersession-cycle.js';
import { topicLength } from './topic-length.js';
import { topicQuestion } from './topic-question.js';
import { unknownCategory } from './unknown-category.js';
import { unknownReference } from './unknown-reference.js';
import { unknownStatus } from './unknown-status.js';
import { unknownTarget } from './unknown-target.js';
import { unreadableRecord } from './unreadable-record.js';
import { unsettledDependency } from './unsettled-dependency.js';
import { violatedDecision } from './violated-decision.js';

/** All rules, in order of priority: if two rules find the same cause, only the earlier one reports it. */
const REGISTERED = {
  'unreadable-record': unreadableRecord,
  'removed-record': removedRecord,
  'frozen-record': frozenRecord,
  'duplicate-number': duplicateNumber,
  'reused-number': reusedNumber,
  'number-mismatch': numberMismatch,
  'conflicting-status': conflictingStatus,
  'supersession-cycle': supersessionCycle,
  'stale-status': staleStatus,
  'unknown-target': unknownTarget,
  'premature-supersession': prematureSupersession,
  'one-sided-supersession': oneSidedSupersession,
  'one-sided-amendment': oneSidedAmendment,
  'missing-successor': missingSuccessor,
  'broken-link': brokenLink,
  'mislabelled-link': mislabelledLink,
  'unknown-reference': unknownReference,
  'unsettled-dependency': unsettledDependency,
  'missing-field': missingField,
  'disallowed-status': disallowedStatus,
  'date-format': dateFormat,
  'file-name-pattern': fileNamePattern,
  'missing-decision': missingDecision,
  'leftover-placeholder': leftoverPlaceholder,
  'unknown-status': unknownStatus,
  'invalid-date': invalidDate,
  'empty-section': emptySection,
  'missing-status': missingStatus,
  'missing-section': missingSection,
  'odd-file-name': oddFileName,
  'stale-index': staleIndex,
  'retired-citation': retiredCitation,
  'stale-path': stalePath,
  'violated-decision': violatedDecision,
  'stuck-proposal': stuckProposal,
  'overdue-review': overdueReview,
  'rewritten-decision': rewrittenDecision,
  'status-regression': statusRegression,
  'topic-length': topicLength,
  'topic-question': topicQuestion,
  'similar-title': similarTitle,
  'unknown-category': unknownCategory,
};

export type RuleName = keyof typeof REGISTERED;

export const RULES: Readonly<Record<RuleName, Rule<Need>>> = REGISTERED;

export const RULE_NAMES = Object.keys(RULES) as RuleName[];

export function severityOf(name: RuleName, settings: RuleSettings): Severity | 'off' {
  const { severity } = RULES[name];
  if (typeof severity !== 'function') return settings.rules[name] ?? severity;
  // A severity function marks a `preCreate` rule. Such a rule is off if `preCreate` is disabled, whatever `rules` says.
  return settings.preCreate.enabled ? (settings.rules[name] ?? severity(settings)) : 'off';
}

export const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** True if the rule can give a finding in some folder. */
export function isSwitchedOn(name: RuleName, settings: RuleSettings): boolean {
  const { setting } = RULES[name];
  const policies = policiesOf(settings);
  return (
    policies.some((policy) => severityOf(name, policy) !== 'off') &&
    (!setting || policies.some((policy) => isSet(policy[setting])))
  );
}

/** True if the config switches on at least one rule that enforces a policy setting. */
export function hasPolicy(settings: RuleSettings): boolean {
  return RULE_NAMES.some((name) => RULES[name].setting && isSwitchedOn(name, settings));
}
