import type { Range } from '../base/spans.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Naming } from '../log/named-paths.js';
import type { CitingFile } from '../log/references/citing-file.js';
import type { EnforcedPattern } from '../record/facts.js';
import type { RuleSettings } from './settings.js';

// What rules are given to hold a log against the rest of the repository.

export interface Enforced {
  record: DecisionRecord;
  pattern: EnforcedPattern;
}

export interface Breach extends Enforced {
  /** The line that breaks it. Where a required pattern is missing, there is none, and the excerpt is empty. */
  range?: Range;
  excerpt: string;
}

/** What is kept of a file outside the logs. */
export interface OutsideFile extends CitingFile {
  breaches: Breach[];
}

export interface Move {
  to: string;
  /** False where it may be another file, or a folder that covers more or less. */
  isSure: boolean;
}

/** What a record names, and the repository had and has no more. */
export interface Loss extends Naming {
  /** Where it was. */
  path: string;
  /** The topmost folder that went with it, or else its own path. */
  lostWith: string;
  /** The file is there, without the symbol. */
  isSymbol: boolean;
  /** The name is a glob, and `path` is its folder. */
  isGlob?: boolean;
  move?: Move | undefined;
}

export interface DriftContext {
  logs: LogSet;
  settings: RuleSettings;
  /** Those that the change may have put in the wrong, or all. */
  files: readonly OutsideFile[];
  losses: readonly Loss[];
  /** Only where the whole tree is judged: today, and the day that each undated proposal was first committed. */
  calendar?: { today: string; addedOn: ReadonlyMap<DecisionRecord, string> };
}
