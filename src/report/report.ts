import { type Wording, worded } from '../base/remedy.js';
import type { Range } from '../base/spans.js';
import type { TaskLink } from '../languages/claim.js';
import type { Status } from '../languages/status.js';
import type { RuleName } from '../rules/registry.js';
import type { Severity } from '../rules/settings.js';

// The shapes that `--format json` prints and the library returns. Fields may be added, and never removed.

/** Its range holds the text that is wrong. It is empty where something is missing, or the whole file is meant. */
export interface Finding extends Range {
  rule: RuleName;
  severity: Severity;
  message: string;
  /** The remedy. */
  help: string;
  /** Relative to the repository root, with `/`. */
  path: string;
  related: (Range & { path: string; message: string })[];
  /** The words at that place. */
  excerpt?: string;
  /** Why it is a warning, where its rule gives errors. */
  spared?: string;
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

export interface ListedRecord {
  path: string;
  id: string;
  /** The name of the external log that it is in. Its `path` and `id` then have that in front, unless the log is a folder. */
  log?: string;
  /** Null for dated and unnumbered records. */
  number: number | null;
  title: string;
  status: Status;
  /** As year-month-day, or year-month where it states no day. */
  date: string | null;
  category: string | null;
  /** As written. */
  tags: string[];
  taskLinks: TaskLink[];
}

/** Of a supersession or an amendment. */
export interface RelationState {
  /** The newer record is only proposed. */
  pending: boolean;
  /** An uncertain one changes nothing about what is in force. */
  certain: boolean;
  /** Why it is uncertain. */
  reason?: string;
  /** The old record is external, so it holds in this repository alone. */
  isException?: true;
}

export interface Listing {
  records: ListedRecord[];
  supersessions: ({ new: string; old: string; partial: boolean } & RelationState)[];
  /** The old record stays in force. */
  amendments: ({ new: string; old: string } & RelationState)[];
}

export interface PreCreateResult {
  proceed: boolean;
  warnings: string[];
  errors: string[];
  suggestions: { similar_adrs: string[]; recommended_category: string | null };
}

/** A finding whose remedy is not worded yet. */
export type Found = Omit<Finding, 'help'> & { help: Wording };

/** What a check came to. */
export interface Conclusion {
  records: number;
  existing: number;
  findings: Found[];
  /** What a dry run of `--fix` would leave. */
  remaining?: Found[];
}

/** `program` is how the reader starts adr-guard. */
export function toReport(concluded: Conclusion, notes: readonly Wording[], strict = false, program?: string): Report {
  const { records, existing, findings, remaining } = concluded;
  const word = (found: Found): Finding => ({
    ...found,
    help: worded(found.help, { program, save: found.ref ? 'commit' : 'stage' }),
  });
  return {
    ok: !findings.some(({ severity }) => strict || severity === 'error'),
    records,
    existing,
    commands: [],
    findings: findings.map(word),
    notes: notes.map((note) => worded(note, { program })),
    ...(remaining && { remaining: remaining.map(word) }),
  };
}
