import type { Wording } from '../base/remedy.js';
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

/** The answer to a finding, which `verify --fix` carries out unless the log gives it reason to doubt. */
export type Fix =
  | { kind: 'supersede'; pair: Supersession }
  | { kind: 'amend'; pair: Amendment }
  | { kind: 'relink'; path: string; url: string; to: { path: string } }
  /** The value of a field, at the problem's place. */
  | { kind: 'rewrite'; from: string; to: string }
  | { kind: 'rows'; index: LogIndex }
  | { kind: 'block'; page: IndexPage }
  | { kind: 'heading-number'; record: DecisionRecord }
  | { kind: 'index'; record?: DecisionRecord }
  | { kind: 'undecided'; reason: string };

/** A version that a change is held against. */
export interface EarlierVersion {
  logs: LogSet;
  pathBefore(path: string): string;
  /** The files outside the logs that have been read. */
  files?: readonly OutsideFile[];
}

/** What a rule reports. */
export interface Problem {
  message: string;
  /** A free number takes git to find, so the engine supplies it, and only for what is reported. */
  help: Wording | { freeNumberIn: DecisionLog; word(number: number): Wording };
  at: Place;
  /** The words at that place. */
  excerpt?: string;
  related?: RelatedPlace[];
  /** With `detail`, what makes it the same problem in another commit, where lines move. Default: the file of `at`. */
  subjects?: string[];
  detail?: string;
  /** Problems that share a cause are reported by one rule only. */
  causes?: string[];
  restsOn?: Premises;
  /** A lesser case than the one that its rule blocks. */
  isMinor?: boolean;
  /**
   * What takes judgement is said only at the change that causes it. What a log is used to living with is said only on
   * request, by plain `verify`.
   */
  only?: 'at the change' | 'on request' | false;
  /** Whether an earlier version had the fault, though the rule may not have reported it there. */
  wasIn?(earlier: EarlierVersion): boolean;
  /** The next commit is likely to settle it, so the commit hook leaves it to the push. */
  canWait?: boolean;
  /** The record that it misses, which the repository may hold elsewhere. `written` is the id as the text has it. */
  misses?: { log: DecisionLog; number: number | undefined; written?: string };
  /** The file that a link, or a path given as text, fails to reach. Git may have seen it move. */
  deadLink?: { url: string; path: string; isText?: boolean };
  /** Problems with one key are shown as one finding, which `message` words for their number and their subjects. */
  group?: { key: string; message(count: number, subjects: readonly string[]): string };
  /** As `group`, where one change causes several. Plain `verify` shows each at its own place. */
  groupInChange?: Problem['group'];
  /** The words that stay with it when its line is edited or wrapped anew. */
  sentence?: string;
  fix?: Fix;
}

/** A record of ours whose number a different record holds on the default branch. */
export interface Collision {
  record: DecisionRecord;
  theirs: DecisionRecord;
  ref: string;
  /** The default branch has our record under another number. */
  landedAs?: DecisionRecord | undefined;
}

/** A deleted record. */
export interface FormerHolder {
  path: string;
  title: string;
  /** The commit that deleted it. */
  commit: string;
}

export interface Citation extends RelatedPlace {
  /** Why it may mean something else than the record. */
  doubt: string | undefined;
}

export interface Removal {
  record: DecisionRecord;
  citations: Citation[];
  /** A commit that still has it. */
  revision: string;
}

/** A record that was accepted, and that the change rewords or deletes. */
export interface Alteration {
  /** As it was. */
  earlier: DecisionRecord;
  /** Absent if it has left the log. */
  record?: DecisionRecord;
  movedTo?: string;
  /** Empty for one that only goes back to proposed. */
  rewordings: readonly ChangedWords[];
  /** A commit that still has it as it was. */
  revision: string;
}

/** What a branch does under one list of `requireDecisionFor`, if it gives no decision and no reason. */
export interface UndecidedChange {
  paths: readonly string[];
  /** The folders that the record must be in, where an override asks for it. */
  dirs?: readonly string[];
  /** The records that it cites, none of which is in force. */
  cited: readonly DecisionRecord[];
  /** Why the branch may have a decision all the same. */
  doubt?: string;
}

/** What the engine can fetch about a change. */
export interface ChangeInputs {
  added: readonly DecisionRecord[];
  /** The records that were there already. */
  earlier: readonly DecisionRecord[];
  removed: readonly Removal[];
  /** Records whose content differs from every earlier version, with those versions. */
  revised: readonly { record: DecisionRecord; earlier: DecisionRecord[] }[];
  altered: readonly Alteration[];
}

/** What it can fetch with or without a change. */
export interface TreeInputs {
  collisions: readonly Collision[];
  /** Where records share a number: the files of the default branch and of earlier commits, most settled first. */
  settled: readonly FileTree[];
  /** If a branch that this one is stacked on replaced `draft` with `final`: the commit at which the two branches part. */
  forkOfDraft(draft: DecisionRecord, final: DecisionRecord): string | undefined;
  /** The different record that held this one's number. Git is asked at the first call. */
  formerHolder(record: DecisionRecord): FormerHolder | undefined;
  /** The templates in the logs' folders, read as records. */
  templates: readonly { path: string; facts: RecordFacts }[];
  /** Reads these records, and gives the text of each without link targets and comments. */
  textsOf: (records: readonly DecisionRecord[]) => Map<DecisionRecord, string>;
  /** Reads these records, and gives the fields of each that can be read. */
  fieldsOf: (records: readonly DecisionRecord[]) => Map<DecisionRecord, FieldFact[]>;
  /** Empty unless a branch is judged. */
  undecided: readonly UndecidedChange[];
  /** As year-month-day. */
  today: string;
}

export type Need = keyof ChangeInputs | keyof TreeInputs;

export type RuleContext<Needs extends Need = never> = { logs: LogSet; settings: RuleSettings } & Pick<
  ChangeInputs & TreeInputs,
  Needs
>;

export interface Rule<Needs extends Need = never> {
  summary: string;
  /** A function for the rules of the pre-create validator, which follow its settings. */
  severity: Severity | 'off' | ((settings: RuleSettings) => Severity | 'off');
  /** The setting that it enforces. It runs only where that is set. */
  setting?: keyof Policy;
  /** Besides the logs. A rule that needs any of a change runs only where there is one. */
  needs?: readonly Needs[];
  /** Where it speaks only of some added records: which. With none of them, what it needs is not fetched. */
  concerns?(added: DecisionRecord): boolean;
  /** It compares a record with its log, so it blames a change only for the records that the change wrote. */
  learnsFromLog?: true;
  check?: (context: RuleContext<NoInfer<Needs>>) => Problem[];
  /** What it finds between the logs and the rest of the repository, at a change or on request. That is a warning unless the config says otherwise. */
  drift?: (context: DriftContext) => Problem[];
  /** `drift` gets the files with a reference that may lead nowhere. This adds those that cite a record for which it is true. */
  objectsToCiting?(record: DecisionRecord): boolean;
}

/** Lets `check` see just what `needs` lists. */
export function needing<Needs extends Need>(rule: Rule<Needs> & { needs: readonly Needs[] }): Rule<Needs> {
  return rule;
}

/** A problem, with the rule that found it and how much it weighs under these settings. */
export interface Judged<Name = string> extends Problem {
  rule: Name;
  subjects: string[];
  severity: Severity;
  /** Why it is not proven, and so never more than a warning, whatever the config says. */
  doubt?: string;
  /** Why it is a warning, where its rule gives errors. */
  spared?: string;
  /** It was found between the logs and the rest of the repository. */
  isDrift?: boolean;
}
