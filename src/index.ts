import { UserError } from './base/errors.js';
import { openSession, type Session } from './engine/session.js';
import { DEFAULT_EXTENSION, formatOf } from './formats/registry.js';
import type { TaskLink } from './languages/claim.js';
import { STATUSES, type Status } from './languages/status.js';
import { readRecordText } from './record/read.js';
import type { GovernedFile, ShownRecord } from './report/answers.js';
import type { Inspection } from './report/inspection.js';
import { type Listing, type PreCreateResult, type Report, toReport } from './report/report.js';

export type { TaskLink } from './languages/claim.js';
export { SUPERSESSION_VERB } from './languages/en/claims/verbs.js';
export type { Status } from './languages/status.js';
export type { GovernedFile, ShownRecord } from './report/answers.js';
export type { Inspection } from './report/inspection.js';
export type {
  CommandResult,
  Finding,
  ListedRecord,
  Listing,
  PreCreateResult,
  Report,
} from './report/report.js';
export type { RuleName } from './rules/registry.js';
export type { Severity } from './rules/settings.js';

/** The options that select the repository and its records (ADR files). */
export interface LogOptions {
  /** Any folder inside the repository. Default: the working directory of the process. */
  cwd?: string;
  /**
   * The folders that contain records, relative to `cwd`. Default: the folders in the config, or else those that are
   * found by their names, such as `docs/adr`.
   */
  dirs?: readonly string[];
  /** Set to false to neither read nor write the cache. */
  cache?: boolean;
}

export interface VerifyOptions extends LogOptions {
  /** Check the staged files (git's index) instead of the work tree. */
  staged?: boolean;
  /** Check this commit instead of the work tree. */
  rev?: string;
  /** Report only the findings that are new since the merge base with this git ref. */
  base?: string;
  /** Also check for drift: compare the records with the code and the other files of the repository. */
  drift?: boolean;
  /** Make `ok` false for warnings too, and not only for errors. */
  strict?: boolean;
}

export interface ListOptions extends LogOptions {
  /**
   * Leave out the records that are superseded, deprecated or rejected, or that another record has replaced. Proposed
   * records stay in the list.
   */
  active?: boolean;
  /** Keep only the records that have one of these statuses. */
  status?: readonly Status[];
  /** Keep only the records that have all of these tags. */
  tags?: readonly string[];
  /** Keep only the records that are in one of these categories. */
  categories?: readonly string[];
  /** Read the records at this commit instead of in the work tree. */
  rev?: string;
}

/** Returns `items`, or throws if the caller passed anything but an array of strings. */
function requireStrings(name: string, items: readonly string[], kind = 'paths'): readonly string[] {
  if (!Array.isArray(items) || items.some((item) => typeof item !== 'string'))
    throw new UserError(`\`${name}\` must be an array of ${kind}`);
  return items;
}

const open = ({ cwd = process.cwd(), dirs, cache }: LogOptions): Session =>
  openSession(cwd, process.env, { dirs: requireStrings('dirs', dirs ?? []), cache });

/**
 * Checks the records, and returns the report that `adr-guard verify --format json` prints. It never runs the config's
 * operator commands. The promise is rejected in the cases where the CLI exits with code 2.
 */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const session = open(options);
  return toReport(await session.check.tree(options).run(), session.notes.all, options.strict);
}

/** Lists the records and their relations. The result is what `adr-guard list --format json` prints. */
export async function readLog(options: ListOptions = {}): Promise<Listing> {
  const { active, status: statuses, rev } = options;
  if (statuses && !(Array.isArray(statuses) && statuses.every((status) => STATUSES.includes(status))))
    throw new UserError(`\`status\` must be an array of these: ${STATUSES.join(', ')}`);
  const [tags, categories] = (['tags', 'categories'] as const).map((name) =>
    requireStrings(name, options[name] ?? [], 'names'),
  );
  return (await open(options).ask.list({ active, statuses, rev, tags, categories })).listing;
}

/**
 * Reads one record by its number, id or path, together with the records that are in force in its place. The result is
 * what `adr-guard show --full --format json` prints.
 */
export async function readRecord(id: string | number, options: LogOptions = {}): Promise<ShownRecord> {
  return open(options).ask.show(String(id), Infinity);
}

/**
 * For each path, finds the decisions in force that govern it. The result is the `files` array that
 * `adr-guard for --format json` prints.
 */
export async function decisionsFor(paths: readonly string[], options: LogOptions = {}): Promise<GovernedFile[]> {
  return open(options).ask.governing(requireStrings('paths', paths));
}

/** Explains how adr-guard read one file, and why. The result is what `adr-guard inspect --format json` prints. */
export async function inspect(path: string, options: LogOptions = {}): Promise<Inspection> {
  if (typeof path !== 'string') throw new UserError('`path` must be a string');
  return open(options).ask.inspect(path);
}

/**
 * Checks the topic of a record before it is written: its length, its wording and whether similar records exist. The
 * result is what `adr-guard pre-create --format json` prints.
 */
export async function preCreate(
  topic: string,
  options: LogOptions & { category?: string } = {},
): Promise<PreCreateResult> {
  return open(options).ask.judgeTopic({ topic, category: options.category });
}

/**
 * Finds the issues that a Markdown text says it supersedes or is superseded by. For example, "This superseded #5."
 * gives `[{ relation: 'supersedes', number: 5 }]`.
 */
export function findTaskLinks(markdown: string): TaskLink[] {
  return readRecordText(markdown, formatOf(DEFAULT_EXTENSION)).taskLinks ?? [];
}
