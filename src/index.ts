import { toListing } from './engine/ask/listing.js';
import { judgeTopic } from './engine/ask/pre-create.js';
import { checkTree } from './engine/check/checks.js';
import { openRun } from './engine/open.js';
import { readLogs } from './engine/read/versions.js';
import type { Run } from './engine/run.js';
import { DEFAULT_EXTENSION, formatOf } from './formats/registry.js';
import type { TaskLink } from './languages/claim.js';
import { readRecordText } from './record/read.js';
import { type Listing, type PreCreateResult, type Report, toReport } from './report/report.js';

export type { TaskLink } from './languages/claim.js';
export { SUPERSESSION_VERB } from './languages/en/claims/verbs.js';
export type { Status } from './languages/status.js';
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

const open = ({ cwd = process.cwd(), dirs, cache }: LogOptions): Run => openRun(cwd, process.env, { dirs, cache });

/** What `adr-guard verify --format json` prints. It runs no operator command, and rejects where the CLI exits 2. */
export async function verify(options: VerifyOptions = {}): Promise<Report> {
  const run = open(options);
  return toReport(await checkTree(run, options), run.notes.all, options.strict);
}

/** What `adr-guard list --format json` prints. */
export async function readLog(options: LogOptions & { active?: boolean } = {}): Promise<Listing> {
  return toListing((await readLogs(open(options))).logs, { active: options.active });
}

/** What `adr-guard pre-create --format json` prints. */
export async function preCreate(
  topic: string,
  options: LogOptions & { category?: string } = {},
): Promise<PreCreateResult> {
  return judgeTopic(open(options), { topic, category: options.category });
}

/** The issues that this Markdown says it supersedes, or is superseded by: "This superseded #5". */
export function findTaskLinks(markdown: string): TaskLink[] {
  return readRecordText(markdown, formatOf(DEFAULT_EXTENSION)).taskLinks ?? [];
}
