import { remedyText, type TextOrRemedy } from '../base/remedy.js';
import type { Range } from '../base/spans.js';
import type { TaskLink } from '../languages/claim.js';
import type { Status } from '../languages/status.js';
import type { RuleName } from '../rules/registry.js';
import type { Severity } from '../rules/settings.js';

// The types that `--format json` prints and the library returns. A release may add fields, but never removes one.

/**
 * One problem that a rule reports. Its range covers the text that is wrong. The range is empty if something is missing,
 * or if the finding is about the whole file.
 */
export interface Finding extends Range {
  rule: RuleName;
  severity: Severity;
  message: string;
  /** What to do about the problem. */
  help: string;
  /** The file's path from the repository root, with `/` as the separator. */
  path: string;
  /** Other places that are involved in the problem. */
  related: (Range & { path: string; message: string })[];
  /** The file's text at the place of the finding. */
  excerpt?: string;
  /** Set if the finding was downgraded from an error to a warning. The value is the reason. */
  spared?: string;
  /** For a check of a push, the git ref in which the problem was found. */
  ref?: string;
  /** Identifies the finding across runs. It stays the same when lines move. */
  key: string;
}

/** The result of one operator command, which is a shell command that the config runs before or after a check. */
export interface CommandResult {
  phase: 'before' | 'after';
  /** The command line, as written in the config. */
  run: string;
  ok: boolean;
  /** Null if a signal ended the command. */
  exitCode: number | null;
  timedOut: boolean;
  seconds: number;
}

/** The result of a check. */
export interface Report {
  /**
   * True if the check passed: no finding is an error (with `strict`, there is no finding at all), and no operator
   * command failed or blocked the hook.
   */
  ok: boolean;
  /** How many records were read. */
  records: number;
  /** How many findings are left out because they already existed before the change. */
  existing: number;
  commands: CommandResult[];
  findings: Finding[];
  /**
   * Set only with `--fix --dry-run`: the findings that would remain after the fixes. Their positions refer to the files
   * as they would be after the fixes.
   */
  remaining?: Finding[];
  /** Messages about anything that was skipped or could not be compared. */
  notes: string[];
}

/** The basic data of one record (one ADR file). */
export interface ListedRecord {
  path: string;
  id: string;
  /**
   * For a record of an external log, the name of that log. The name is then also a prefix of `path` and `id`, unless
   * the log is a folder.
   */
  log?: string;
  /** The record's number. Null if the record is named by a date or has no number. */
  number: number | null;
  title: string;
  status: Status;
  /** The record's date as YYYY-MM-DD, or as YYYY-MM if it gives no day. Null if it has no date. */
  date: string | null;
  category: string | null;
  /** The tags, spelled as in the record. */
  tags: string[];
  /** The issues that the record says it supersedes or is superseded by. */
  taskLinks: TaskLink[];
}

/** The state of a supersession or an amendment. */
export interface RelationState {
  /** True if the newer record is only proposed, so the relation is not in effect yet. */
  pending: boolean;
  /**
   * False if adr-guard is not sure of the relation. An uncertain relation does not change which records are in force.
   */
  certain: boolean;
  /** Why the relation is uncertain. Set only if `certain` is false. */
  reason?: string;
  /**
   * Set if the older record is in an external log. The relation is then an exception that applies only in this
   * repository.
   */
  isException?: true;
}

/** The records and the relations between them. In a relation, `new` and `old` are the paths of the two records. */
export interface Listing {
  records: ListedRecord[];
  supersessions: ({ new: string; old: string; partial: boolean } & RelationState)[];
  /** Unlike a full supersession, an amendment leaves the old record in force. */
  amendments: ({ new: string; old: string } & RelationState)[];
}

/** The result of checking a topic before its record is written. */
export interface PreCreateResult {
  /** True if `errors` is empty, so the record may be written. */
  proceed: boolean;
  warnings: string[];
  errors: string[];
  /** Each item of `similar_adrs` is a file name with a score, such as "use-queues.md (80% similar)". */
  suggestions: { similar_adrs: string[]; recommended_category: string | null };
}

/**
 * A finding whose `help` is not yet a string. `toReport` converts it, since the text depends on how adr-guard is run.
 */
export type UnwordedFinding = Omit<Finding, 'help'> & { help: TextOrRemedy };

/** The engine's result of a check, which `toReport` turns into a `Report`. */
export interface Conclusion {
  records: number;
  existing: number;
  findings: UnwordedFinding[];
  /** In a dry run of `--fix`, the findings that would remain after the fixes. */
  remaining?: UnwordedFinding[];
}

/**
 * Builds the public report. `program` is the command that starts adr-guard in the help texts, such as `npx --no
 * adr-guard`.
 */
export function toReport(
  concluded: Conclusion,
  notes: readonly TextOrRemedy[],
  strict = false,
  program?: string,
): Report {
  const { records, existing, findings, remaining } = concluded;
  const withHelpText = (found: UnwordedFinding): Finding => ({
    ...found,
    help: remedyText(found.help, { program, save: found.ref ? 'commit' : 'stage' }),
  });
  return {
    ok: !findings.some(({ severity }) => strict || severity === 'error'),
    records,
    existing,
    commands: [],
    findings: findings.map(withHelpText),
    notes: notes.map((note) => remedyText(note, { program })),
    ...(remaining && { remaining: remaining.map(withHelpText) }),
  };
}
