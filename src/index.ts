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

export interface LogOptions {
  /** Any folder of the repository. Default: the process's. */
  cwd?: string;
  /** The folders that hold records, relative to `cwd`. Default: as configured, or found by name. */
  dirs?: readonly string[];
  /** False neither reads nor writes the cache. */
  cache?: boolean;
}

export interface VerifyOptions extends LogOptions {
  /** Check the index instead of the work tree. */
  staged?: boolean;
  /** Check a commit instead of the work tree. */
  rev?: string;
  /** Report only what is new since the merge base with this ref. */
  base?: string;
  /** Also hold the records against the rest of the tree. */
  drift?: boolean;
  /** Warnings make `ok` false too. */
  strict?: boolean;
}

export interface ListOptions extends LogOptions {
  /** Leave out the records that are retired or replaced. Proposals stay. */
  active?: boolean;
  /** Keep only the records with one of these. */
  status?: readonly Status[];
  /** Keep only the records with all of these. */
  tags?: readonly string[];
  /** Keep only the records with one of these. */
  categories?: readonly string[];
  /** Read a commit instead of the work tree. */
  rev?: string;
}

function listOf(name: string, items: readonly string[], kind = 'paths'): readonly string[] {
  if (!Array.isArray(items) || items.some((item) => typeof item !== 'string'))
    throw new UserError(`\`${name}\` must be an array of ${kind}`);
  return items;
}

const open = ({ cwd = process.cwd(), dirs, cache }: LogOptions): Session =>
  openSession(cwd, process.env, { dirs: listOf('dirs', dirs ?? []), cache });

/** What `adr-guard verify --format json` prints. It runs no operator command, and rejects where the CLI exits 2. */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const session = open(options);
  return toReport(await session.check.tree(options).run(), session.notes.all, options.strict);
}

/** What `adr-guard list --format json` prints. */
export async function readLog(options: ListOptions = {}): Promise<Listing> {
  const { active, status: statuses, rev } = options;
  if (statuses && !(Array.isArray(statuses) && statuses.every((status) => STATUSES.includes(status))))
    throw new UserError(`\`status\` must be an array of these: ${STATUSES.join(', ')}`);
  const [tags, categories] = (['tags', 'categories'] as const).map((name) =>
    listOf(name, options[name] ?? [], 'names'),
  );
  return (await open(options).ask.list({ active, statuses, rev, tags, categories })).listing;
}

/** What `adr-guard show --full --format json` prints: one record, and what is in force in its place. */
export async function readRecord(id: string | number, options: LogOptions = {}): Promise<ShownRecord> {
  return open(options).ask.show(String(id), Infinity);
}

/** The `files` that `adr-guard for --format json` prints: the decisions in force that govern each. */
export async function decisionsFor(paths: readonly string[], options: LogOptions = {}): Promise<GovernedFile[]> {
  return open(options).ask.governing(listOf('paths', paths));
}

/** What `adr-guard inspect --format json` prints: how one file was read, and why. */
export async function inspect(path: string, options: LogOptions = {}): Promise<Inspection> {
  if (typeof path !== 'string') throw new UserError('`path` must be a string');
  return open(options).ask.inspect(path);
}

/** What `adr-guard pre-create --format json` prints. */
export async function preCreate(
  topic: string,
  options: LogOptions & { category?: string } = {},
): Promise<PreCreateResult> {
  return open(options).ask.judgeTopic({ topic, category: options.category });
}

/** The issues that this Markdown says it supersedes, or is superseded by: "This superseded #5". */
export function findTaskLinks(markdown: string): TaskLink[] {
  return readRecordText(markdown, formatOf(DEFAULT_EXTENSION)).taskLinks ?? [];
}
