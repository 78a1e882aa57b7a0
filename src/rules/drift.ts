import type { Range } from '../base/spans.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { PathNamedByRecord } from '../log/named-paths.js';
import type { CitingFile } from '../log/references/citing-file.js';
import type { EnforcedPattern } from '../record/facts.js';
import type { RuleSettings } from './settings.js';

// The inputs of the drift rules, which compare the logs with the rest of the repository.

/** One pattern of an Enforcement block, with the record that contains it. */
export interface RecordPattern {
  record: DecisionRecord;
  pattern: EnforcedPattern;
}

/** A violation of an enforced pattern in one file. */
export interface Breach extends RecordPattern {
  /**
   * The line that matches a forbidden pattern. Undefined, with an empty `excerpt`, if a required pattern is missing.
   */
  range?: Range;
  excerpt: string;
}

/** A scanned file outside the logs, with its violations of enforced patterns. */
export interface OutsideFile extends CitingFile {
  breaches: Breach[];
}

/** The new location of a file or folder. */
export interface MoveDestination {
  to: string;
  /** False if `to` may be a different file, or a folder that contains more or fewer files than the old one. */
  isSure: boolean;
}

/** A path or symbol that a record names, and that the repository once had but has lost. */
export interface Loss extends PathNamedByRecord {
  /** The old path, from the repository's root. */
  path: string;
  /** The highest folder that disappeared together with the path, or the path itself if no folder did. */
  lostWith: string;
  /** True if the file still exists and only the symbol is gone. */
  isSymbol: boolean;
  /** True if the record gives a glob. `path` is then the glob's folder. */
  isGlob?: boolean;
  move?: MoveDestination | undefined;
}

export interface DriftContext {
  logs: LogSet;
  settings: RuleSettings;
  /** The files to check: those that the change may affect, or all files in a check of the whole tree. */
  files: readonly OutsideFile[];
  losses: readonly Loss[];
  /** Today's date, and the date of each undated proposal's first commit. Set only in a check of the whole tree. */
  calendar?: { today: string; addedOn: ReadonlyMap<DecisionRecord, string> };
}
