import type { RuleSettings } from '../../rules/settings.js';

export const HOOK_NAMES = ['pre-commit', 'pre-merge-commit', 'pre-push'] as const;

export type HookName = (typeof HOOK_NAMES)[number];

/** The occasions on which operator commands can run. */
export const OCCASIONS = [...HOOK_NAMES, 'verify'] as const;

export type Occasion = (typeof OCCASIONS)[number];

export interface OperatorCommand {
  run: string;
  on: readonly Occasion[];
  timeoutSeconds: number;
  gitEnv: boolean;
}

/** The location of an external log: either a git `url`, or a `path` inside this repository. */
export interface ExternalSource {
  url?: string | undefined;
  ref?: string | undefined;
  path?: string | undefined;
  dirs?: readonly string[] | undefined;
  enforce?: boolean | undefined;
}

/** The config, with every default filled in. */
export interface Settings extends RuleSettings {
  /** The config file that the settings came from. */
  file?: string;
  /** True if the config file is not Unicode, so its encoding was guessed. */
  isGuessed?: boolean;
  /** The keys that the config sets explicitly. */
  stated: readonly string[];
  dirs?: readonly string[];
  ignore: readonly string[];
  defaultBranch?: string;
  externalLogs: Readonly<Record<string, ExternalSource>>;
  extends?: string;
  /** The files that were looked up to resolve `extends`, each with its blob id, or '' if the file does not exist. */
  extendedFiles?: readonly (readonly [path: string, id: string])[];
  hooks: { enabled: boolean; before: readonly OperatorCommand[]; after: readonly OperatorCommand[] };
}

export const DEFAULT_SETTINGS: Settings = {
  stated: [],
  externalLogs: {},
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
