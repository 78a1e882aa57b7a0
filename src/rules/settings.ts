import type { Status } from '../record/status/words.js';
import type { RuleName, Severity } from './names.js';

export const HOOK_NAMES = ['pre-commit', 'pre-merge-commit', 'pre-push'] as const;

export type HookName = (typeof HOOK_NAMES)[number];

/** When operator commands can run. */
export type Occasion = HookName | 'verify';

export interface OperatorCommand {
  run: string;
  on: readonly Occasion[];
  timeoutSeconds: number;
  gitEnv: boolean;
}

export interface PreCreateSettings {
  enabled: boolean;
  minLength: number;
  maxLength: number;
  similarityThreshold: number;
  requireQuestionFormat: boolean;
  blockOnDuplicate: boolean;
  categories?: readonly string[] | undefined;
}

/** The config, with every default filled in. */
export interface Settings {
  /** The file that it came from. */
  file?: string | undefined;
  /** That file is not Unicode. */
  isGuessed?: boolean;
  dirs?: readonly string[] | undefined;
  ignore: readonly string[];
  defaultBranch?: string | undefined;
  statuses: Readonly<Record<string, Status>>;
  requiredSections: readonly string[];
  rules: Readonly<Partial<Record<RuleName, Severity | 'off'>>>;
  preCreate: PreCreateSettings;
  hooks: { enabled: boolean; before: readonly OperatorCommand[]; after: readonly OperatorCommand[] };
}

export const DEFAULT_SETTINGS: Settings = {
  ignore: [],
  statuses: {},
  requiredSections: [],
  rules: {},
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
  on: [...HOOK_NAMES, 'verify'],
  timeoutSeconds: 600,
  gitEnv: false,
};
