import type { Status } from '../record/status/words.js';
import type { RuleName, Severity } from '../rules/names.js';

// The shapes that `--format json` prints and the library returns. Fields may be added, and never removed.

export interface Finding {
  rule: RuleName;
  severity: Severity;
  message: string;
  /** The remedy. */
  help: string;
  /** Relative to the repository root, with `/`. */
  path: string;
  line: number;
  column: number;
  related: { path: string; line: number; message: string }[];
  /** The words at that place. */
  excerpt?: string;
  /** The pushed ref that it was found in. */
  ref?: string;
  /** Stays the same when lines move. */
  key: string;
}

export interface CommandResult {
  phase: 'before' | 'after';
  run: string;
  ok: boolean;
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  seconds: number;
}

export interface Report {
  ok: boolean;
  /** How many records were read. */
  records: number;
  /** How many findings are left out because they were there before the change. */
  existing: number;
  commands: CommandResult[];
  findings: Finding[];
  /** With `--fix --dry-run`: the findings that the fixes would leave, placed in the files as they would be. */
  remaining?: Finding[];
  /** What was skipped, or could not be compared. */
  notes: string[];
}

export interface TaskLink {
  relation: 'supersedes' | 'superseded-by';
  number: number;
}

export interface ListedRecord {
  path: string;
  id: string;
  /** Null for dated and unnumbered records. */
  number: number | null;
  title: string;
  status: Status;
  category: string | null;
  taskLinks: TaskLink[];
}

export interface Listing {
  records: ListedRecord[];
  supersessions: { new: string; old: string; partial: boolean; pending: boolean }[];
}

export interface PreCreateResult {
  proceed: boolean;
  warnings: string[];
  errors: string[];
  suggestions: { similar_adrs: string[]; recommended_category: string | null };
}
