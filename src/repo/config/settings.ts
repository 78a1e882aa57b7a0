import type { RuleSettings } from '../../rules/settings.js';

export const HOOK_NAMES = ['pre-commit', 'pre-merge-commit', 'pre-push'] as const;

export type HookName = (typeof HOOK_NAMES)[number];

/** When operator commands can run. */
export const OCCASIONS = [...HOOK_NAMES, 'verify'] as const;

export type Occasion = (typeof OCCASIONS)[number];

export interface OperatorCommand {
  run: string;
  on: readonly Occasion[];
  timeoutSeconds: number;
  gitEnv: boolean;
}

/** The config, with every default filled in. */
export interface Settings extends RuleSettings {
  /** The file that it came from. */
  file?: string;
  /** That file is not Unicode. */
  isGuessed?: boolean;
  /** The keys that the config itself sets. */
  stated: readonly string[];
  dirs?: readonly string[];
  ignore: readonly string[];
  defaultBranch?: string;
  hooks: { enabled: boolean; before: readonly OperatorCommand[]; after: readonly OperatorCommand[] };
}

export const DEFAULT_SETTINGS: Settings = {
  stated: [],
  ignore: [],
  statuses: {},
  requiredFields: [],
  requiredSections: [],
  allowedStatuses: [],
  isoDates: false,
  requireDecisionFor: [],
  stuckProposalDays: 180,
  rules: {},
  overrides: [],
  preCreate: {
    enabled: true,
    minLength: 10,
    maxLength: 200,
    similarityThreshold: 0.6,
    requireQuestionFormat: false,
    blockOnDuplicate: false,
  },
  hooks: { enabled: false, before: [], after: [] },
};

export const DEFAULT_COMMAND: Omit<OperatorCommand, 'run'> = {
  on: OCCASIONS,
  timeoutSeconds: 600,
  gitEnv: false,
};
