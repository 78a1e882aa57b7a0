import type { TextOrRemedy } from '../base/remedy.js';
import type { ChangedWords } from '../log/frozen-words.js';
import type { LogIndex } from '../log/indexes.js';
import type {
  Amendment,
  DecisionLog,
  DecisionRecord,
  FileTree,
  IndexPage,
  LogSet,
  Place,
  Supersession,
} from '../log/model.js';
import type { RecordFacts } from '../record/facts.js';
import type { FieldFact } from '../record/fields.js';
import type { Premises } from './certainty.js';
import type { DriftContext, OutsideFile } from './drift.js';
import type { Policy, RuleSettings, Severity } from './settings.js';

export interface RelatedPlace extends Place {
  message: string;
}

/** How to fix a finding. `verify --fix` applies it only if it is certain. For `undecided`, it only shows the reason. */
export type Fix =
  | { kind: 'supersede'; pair: Supersession }
  | { kind: 'amend'; pair: Amendment }
  | { kind: 'relink'; path: string; url: string; to: { path: string } }
  /** Replaces the value of the field at the problem's location. */
  | { kind: 'rewrite'; from: string; to: string }
  | { kind: 'rows'; index: LogIndex }
  | { kind: 'block'; page: IndexPage }
  | { kind: 'heading-number'; record: DecisionRecord }
  | { kind: 'index'; record?: DecisionRecord }
  | { kind: 'undecided'; reason: string };

/** The repository at a base, with which a change is compared. */
export interface EarlierVersion {
  logs: LogSet;
  /** Maps a current path to the path that the file had in this version. */
  pathBefore(path: string): string;
  /** The files outside the logs that have been read. */
  files?: readonly OutsideFile[];
}

/** What a rule reports. */
export interface Problem {
  message: string;
  /**
   * Tells the user what to do. Help that names a free record number is a callback: finding the number needs git, so the
   * engine does that only for the problems that it reports.
   */
  help: TextOrRemedy | { freeNumberIn: DecisionLog; word(number: number): TextOrRemedy };
  at: Place;
  /** The text at `at`, shown with the finding. */
  excerpt?: string;
  related?: RelatedPlace[];
  /**
   * The paths that the problem is about. Default: the file of `at`. Together with `detail`, they identify the same
   * problem in another commit, where line numbers may differ.
   */
  subjects?: string[];
  /** Distinguishes the problems that one rule finds with the same subjects. */
  detail?: string;
  /** Keys for the underlying mistake. If problems from several rules share a key, only one of the rules reports it. */
  causes?: string[];
  /** What must be certain for the problem to be an error. */
  restsOn?: Premises;
  /** True for a less serious case, which is a warning even if the rule's severity is `error`. */
  isMinor?: boolean;
  /**
   * Limits when the problem is reported. 'at the change': only when a change causes it, for cases that may be intended.
   * 'on request': only by `verify` without a base, for faults that a team has probably chosen to tolerate.
   */
  only?: 'at the change' | 'on request' | false;
  /**
   * True if a change is not to be blamed for the problem, usually because the earlier version already had the fault.
   * The rule need not have reported it there.
   */
  wasIn?(earlier: EarlierVersion): boolean;
  /** True if the next commit will probably fix the problem, so the pre-commit hook skips it and the push checks it. */
  canWait?: boolean;
  /**
   * The record that is cited but missing. The engine looks for it elsewhere, such as on other branches. `written` is
   * the id as spelled in the text.
   */
  misses?: { log: DecisionLog; number: number | undefined; written?: string };
  /** The missing target of a link, or of a path written as text. The engine asks git whether that file has moved. */
  deadLink?: { url: string; path: string; isText?: boolean };
  /**
   * Problems with the same `key` are shown as one finding. `message` builds its text from their count and their
   * subjects.
   */
  group?: { key: string; message(count: number, subjects: readonly string[]): string };
  /** Like `group`, but applies only when a change is checked. `verify` without a base shows each problem separately. */
  groupInChange?: Problem['group'];
  /** The sentence around the problem, used to recognise the same problem after its line is edited or rewrapped. */
  sentence?: string;
  fix?: Fix;
}

/** A record on this branch whose number belongs to a different record (`theirs`) on the default branch (`ref`). */
export interface Collision {
  record: DecisionRecord;
  theirs: DecisionRecord;
  ref: string;
  /** Set if the default branch already has our record, under another number. */
  landedAs?: DecisionRecord | undefined;
}

/** A deleted record whose number a new record has taken. */
export interface FormerHolder {
  path: string;
  title: string;
  /** The commit that deleted it. */
  commit: string;
}

export interface Citation extends RelatedPlace {
  /** Why the citation is uncertain. Undefined if it certainly refers to the record. */
  doubt: string | undefined;
}

/** A record that the change deletes, with the places that still cite it. */
export interface Removal {
  record: DecisionRecord;
  citations: Citation[];
  /** A commit that still contains the record. */
  revision: string;
}

/**
 * A record that was once accepted, and that the change rewords, deletes, moves out of the log or sets back to proposed.
 */
export interface Alteration {
  /** The record before the change. */
  earlier: DecisionRecord;
  /** The record after the change. Undefined if it was deleted or moved out of the log. */
  record?: DecisionRecord;
  movedTo?: string;
  /** The changed words. Empty if the record has left the log, or only goes back to proposed. */
  rewordings: readonly ChangedWords[];
  /** A commit that contains the record as it was before the change. */
  revision: string;
}

/**
 * The files that a branch changes under one `requireDecisionFor` list, without a decision or a `No-Decision` reason.
 */
export interface UndecidedChange {
  paths: readonly string[];
  /** If the list comes from an override: that override's folders, in which the required record must be. */
  dirs?: readonly string[];
  /** The records that the branch cites. None of them is in force. */
  cited: readonly DecisionRecord[];
  /** Why the problem is uncertain, for example because the status of a cited record could not be read. */
  doubt?: string;
}

/** The inputs that a rule can ask for in `needs`, and that exist only when a change is checked. */
export interface ChangeInputs {
  added: readonly DecisionRecord[];
  /** The records that existed before the change. */
  earlier: readonly DecisionRecord[];
  removed: readonly Removal[];
  /** Records whose content differs from every earlier version, with those versions. */
  revised: readonly { record: DecisionRecord; earlier: DecisionRecord[] }[];
  altered: readonly Alteration[];
}

/** The inputs that a rule can ask for in `needs`, and that exist with or without a change. */
export interface TreeInputs {
  collisions: readonly Collision[];
  /**
   * The file lists of the default branch, the base and the checked commit, in that order. They show which of two
   * records with the same number came first. Empty if no number is shared.
   */
  settled: readonly FileTree[];
  /**
   * For a stacked branch whose parent branch replaced `draft` with `final`: returns the commit at which the two
   * branches diverge. Otherwise undefined.
   */
  forkOfDraft(draft: DecisionRecord, final: DecisionRecord): string | undefined;
  /** Returns the deleted, different record that once had this record's number. The first call reads git history. */
  formerHolder(record: DecisionRecord): FormerHolder | undefined;
  /** The templates in the logs' folders, read as records. */
  templates: readonly { path: string; facts: RecordFacts }[];
  /** Reads these records, and returns the text of each without link targets and comments. */
  textsOf: (records: readonly DecisionRecord[]) => Map<DecisionRecord, string>;
  /** Reads these records, and returns the fields of each readable one. */
  fieldsOf: (records: readonly DecisionRecord[]) => Map<DecisionRecord, FieldFact[]>;
  /** The changed paths that lack a required decision. Empty unless a whole branch is checked. */
  undecided: readonly UndecidedChange[];
  /** Today's date, as YYYY-MM-DD. */
  today: string;
}

export type Need = keyof ChangeInputs | keyof TreeInputs;

export type RuleContext<Needs extends Need = never> = { logs: LogSet; settings: RuleSettings } & Pick<
  ChangeInputs & TreeInputs,
  Needs
>;

export interface Rule<Needs extends Need = never> {
  summary: string;
  /**
   * The default severity. For the rules that `pre-create` also applies, it is a function of the `preCreate` settings.
   */
  severity: Severity | 'off' | ((settings: RuleSettings) => Severity | 'off');
  /** The policy setting that the rule enforces. The rule runs only if the config has that setting. */
  setting?: keyof Policy;
  /** The inputs that `check` needs besides the logs. A rule that needs one of `ChangeInputs` runs only on a change. */
  needs?: readonly Needs[];
  /** Lets the engine skip this rule, and not fetch its inputs, unless this returns true for some added record. */
  concerns?(added: DecisionRecord): boolean;
  /**
   * Set if the rule compares a record with the rest of its log. A change is then blamed only for the records that it
   * adds or edits.
   */
  learnsFromLog?: true;
  /** Finds problems inside the logs. */
  check?: (context: RuleContext<NoInfer<Needs>>) => Problem[];
  /**
   * Finds disagreements between the logs and the rest of the repository. Runs on a change and with `--drift`. Its
   * problems are warnings unless the config sets the rule's severity.
   */
  drift?: (context: DriftContext) => Problem[];
  /**
   * True if citing this record is a problem. `drift` then also gets the files that cite it, and not only those with a
   * reference that may be broken.
   */
  objectsToCiting?(record: DecisionRecord): boolean;
}

/**
 * Returns the rule unchanged. It exists for type inference, so that `check` can use only the inputs that `needs` lists.
 */
export function ruleWithNeeds<Needs extends Need>(rule: Rule<Needs> & { needs: readonly Needs[] }): Rule<Needs> {
  return rule;
}

/** A problem, with the rule that found it and its severity under the current settings. */
export interface JudgedProblem<Name = string> extends Problem {
  rule: Name;
  subjects: string[];
  severity: Severity;
  /** Why the problem is uncertain. If set, the problem is at most a warning, whatever the config says. */
  doubt?: string;
  /** Why the problem was downgraded from an error to a warning. */
  spared?: string;
  /** True if the problem comes from a rule's `drift` function. */
  isDrift?: boolean;
}
