import type { Status } from '../languages/status.js';

export type TitleLengthBound = 'minLength' | 'maxLength';

export interface PreCreateSettings {
  enabled: boolean;
  minLength: number;
  maxLength: number;
  /** The keys that the config sets explicitly, as opposed to those that have their default. */
  stated?: readonly string[];
  similarityThreshold: number;
  requireQuestionFormat: boolean;
  blockOnDuplicate: boolean;
  categories?: readonly string[];
}

export type Severity = 'error' | 'warning';

/** The settings that may differ from one folder to another. */
export interface Policy {
  requiredFields: readonly string[];
  requiredSections: readonly string[];
  /** An empty list allows every status. */
  allowedStatuses: readonly string[];
  fileNamePattern?: string;
  isoDates: boolean;
  /** Globs, relative to the repository's root, of the files that may change only with a decision. */
  requireDecisionFor: readonly string[];
  stuckProposalDays: number;
  /** The configured severities, by rule name. */
  rules: Readonly<Partial<Record<string, Severity | 'off'>>>;
}

export interface Override extends Partial<Policy> {
  dirs: readonly string[];
}

/** The part of the config that rules read. */
export interface RuleSettings extends Policy {
  statuses: Readonly<Record<string, Status>>;
  preCreate: PreCreateSettings;
  overrides: readonly Override[];
}
