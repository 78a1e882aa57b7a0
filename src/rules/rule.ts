import type { DecisionLog, DecisionRecord, LogSet, Place, Supersession } from '../log/model.js';
import type { Severity } from './names.js';
import type { Settings } from './settings.js';

export interface RelatedPlace extends Place {
  message: string;
}

/** The answer to a finding, which `verify --fix` carries out unless the log gives it reason to doubt. */
export type Fix =
  | { kind: 'supersede'; pair: Supersession }
  | { kind: 'relink'; path: string; url: string; to: DecisionRecord }
  | { kind: 'heading-number'; record: DecisionRecord }
  | { kind: 'index'; record?: DecisionRecord }
  | { kind: 'undecided'; reason: string };

/** What a rule reports. */
export interface Problem {
  message: string;
  help: string;
  at: Place;
  /** The words at that place. */
  excerpt?: string | undefined;
  related?: RelatedPlace[];
  /** With `detail`, what makes it the same problem in another commit. Lines are left out, since they move. */
  subjects: string[];
  detail?: string;
  /** Problems that share a cause are reported by one rule only. */
  causes?: string[];
  /** Not proven, so never more than a warning, whatever the config says. */
  doubtful?: boolean;
  fix?: Fix | undefined;
}

/** A record of ours whose number a different record holds on the default branch. */
export interface Collision {
  record: DecisionRecord;
  theirs: DecisionRecord;
  ref: string;
}

export interface Citation extends RelatedPlace {
  /** It may mean something else than the record. */
  doubtful: boolean;
}

export interface Removal {
  record: DecisionRecord;
  citations: Citation[];
  /** A commit that still has it. */
  revision: string;
}

export interface Change {
  /** The records that were there already. */
  before: DecisionRecord[];
  added: DecisionRecord[];
  removed: Removal[];
  /** Records whose content differs from every earlier version, with those versions. */
  revised: { record: DecisionRecord; earlier: DecisionRecord[] }[];
}

export interface LogContext {
  logs: LogSet;
  settings: Settings;
  collisions: readonly Collision[];
  freeNumber(log: DecisionLog): number;
  /** Whether this record came after its rivals: the default branch, or else an earlier commit, has them without it. */
  isNewcomer(record: DecisionRecord, rivals: readonly DecisionRecord[]): boolean;
}

export interface ChangeContext extends LogContext {
  change: Change;
}

interface RuleBase {
  summary: string;
  /** A function for the rules of the pre-create validator, which follow its settings. */
  severity: Severity | 'off' | ((settings: Settings) => Severity | 'off');
}

/** Judges a tree. */
export interface LogRule extends RuleBase {
  scope: 'log';
  /** It compares a record with its log, so it blames a change only for the records that the change wrote. */
  learnsFromLog?: true;
  check(context: LogContext): Problem[];
}

/** Judges what a change did. */
export interface ChangeRule extends RuleBase {
  scope: 'change';
  check(context: ChangeContext): Problem[];
}

export type Rule = LogRule | ChangeRule;
