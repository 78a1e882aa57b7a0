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

/** Where an external log is: at a `url` or at a `path` inside this repository. */
export interface ExternalSource {
  url?: string | undefined;
  ref?: string | undefined;
  path?: string | undefined;
  dirs?: readonly string[] | undefined;
  enforce?: boolean | undefined;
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
  externalLogs: Readonly<Record<string, ExternalSource>>;
  extends?: string;
  /** The files that were looked at for that, each with the id of its content, or '' if it is not there. */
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
