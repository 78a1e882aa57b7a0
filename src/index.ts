import { checkTree, toReport } from './check/checks.js';
import { toListing } from './check/listing.js';
import { openSession, readLogs, readWorkTree } from './check/open.js';
import { validateTopic } from './check/pre-create.js';
import { readRecordText } from './record/read.js';
import type { Listing, PreCreateResult, Report, TaskLink } from './report/report.js';

export { SUPERSESSION_VERB } from './record/claims/verbs.js';
export type { Status } from './record/status/words.js';
export type {
  CommandResult,
  Finding,
  ListedRecord,
  Listing,
  PreCreateResult,
  Report,
  TaskLink,
} from './report/report.js';
export type { RuleName, Severity } from './rules/names.js';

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
  /** Warnings make `ok` false too. */
  strict?: boolean;
}

/** What `adr-guard verify --format json` prints. It runs no operator command, and rejects where the CLI exits 2. */
export async function verify({
  cwd = process.cwd(),
  dirs,
  cache,
  strict,
  ...scope
}: VerifyOptions = {}): Promise<Report> {
  const session = openSession(cwd, { dirs, cache });
  return toReport(session, [await checkTree(session, scope)], strict);
}

/** What `adr-guard list --format json` prints. */
export async function readLog({
  cwd = process.cwd(),
  dirs,
  cache,
  active,
}: LogOptions & { active?: boolean } = {}): Promise<Listing> {
  return toListing(await readLogs(cwd, { dirs, cache }), active);
}

/** What `adr-guard pre-create --format json` prints. */
export async function preCreate(
  topic: string,
  { cwd = process.cwd(), dirs, cache, category }: LogOptions & { category?: string } = {},
): Promise<PreCreateResult> {
  const session = openSession(cwd, { dirs, cache });
  const { logs } = await readWorkTree(session);
  return validateTopic({ topic, category }, logs.records, session.settings);
}

/** The issues that this Markdown says it supersedes, or is superseded by: "This superseded #5". */
export function findTaskLinks(markdown: string): TaskLink[] {
  return readRecordText(markdown).taskLinks ?? [];
}
