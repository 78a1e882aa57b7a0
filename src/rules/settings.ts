import type { Status } from '../languages/status.js';

export type Bound = 'minLength' | 'maxLength';

export interface PreCreateSettings {
  enabled: boolean;
  minLength: number;
  maxLength: number;
  /** The keys that the config itself sets. */
  stated?: readonly string[];
  similarityThreshold: number;
  requireQuestionFormat: boolean;
  blockOnDuplicate: boolean;
  categories?: readonly string[];
}

export type Severity = 'error' | 'warning';

/** The part of the config that rules read. */
export interface RuleSettings {
  statuses: Readonly<Record<string, Status>>;
  requiredSections: readonly string[];
  stuckProposalDays: number;
  /** By rule name. */
  rules: Readonly<Partial<Record<string, Severity | 'off'>>>;
  preCreate: PreCreateSettings;
}
