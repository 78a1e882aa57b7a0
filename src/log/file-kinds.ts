import { LazyPattern } from '../base/lazy-pattern.js';
import { anyOf } from '../base/patterns.js';
import { EXTENSIONS } from '../formats/registry.js';
import { ARCHIVE_FOLDER } from '../languages/en/folder-words.js';
import type { FileTree } from './model.js';
import { isSiteConfig, navigationKindOf } from './site-configs.js';

// Classifies files outside the logs by their paths.

/**
 * A search that can skip a folder: the search for logs, the rules that check code against records, or the search for
 * citations.
 */
type FolderSearch = 'logs' | 'code' | 'citations';
const ALL: FolderSearch[] = ['logs', 'code', 'citations'];

/**
 * Folders to skip: what they contain, which searches skip them, and their names. Fewer searches skip a folder that may
 * also contain the team's own work.
 */
const SKIPPED_FOLDERS: [holds: string, by: FolderSearch[], names: string][] = [
  ['vendored code', ALL, 'node_modules, bower_components, site-packages, _?vendor(?:ed)?, third[-_]?party'],
  ['vendored code', ALL, '\\.?venv, \\.yarn'],
  ['vendored code', ['logs', 'code'], 'Pods'],
  ['vendored code', ['logs'], 'external, deps'],
  ['a build', ALL, 'dist, _site, _build, _book, \\.next, \\.docusaurus, \\.output'],
  ['a build', ['logs'], 'target, versioned_docs, \\.cache, \\.git'],
  ['test fixtures', ALL, '_*fixtures?_*, test[-_]?data'],
  ['test fixtures', ['logs', 'code'], '[^/]*[-_]fixtures?_*, __snapshots__'],
  ['test fixtures', ['logs'], 'test[-_]?(?:resources|files|cases), __mocks__'],
  ['tests', ['logs'], '_*tests?_*, (?:integration|e2e|unit)[-_]?tests?, e2e'],
  ['generated files', ['code'], '_*generated_*, cassettes, golden'],
];

const inFolder = (names: string): string => `(?:^|/)${anyOf(names)}/`;

function skippedBy(search: FolderSearch): string {
  return inFolder(SKIPPED_FOLDERS.flatMap(([, by, names]) => (by.includes(search) ? names : [])).join(', '));
}

const SKIPPED_FOR_LOGS = new LazyPattern(skippedBy('logs'), 'i');
const SKIPPED_FOR_CITATIONS = new LazyPattern(skippedBy('citations'), 'i');
const NOT_HAND_WRITTEN = new LazyPattern(
  [
    skippedBy('code'),
    `[._-]${anyOf('min, bundle, pb, pb2, pb2_grpc, gen, generated, designer, g, lock')}\\.\\w+$`,
    `\\.${anyOf(`lock, sum, map, snap, patch, diff, log, csv, tsv, jsonl, ndjson, svg, png, jpe?g, gif, webp, avif, ico, pdf, zip, t?gz, jar,
      woff2?, [ot]tf, eot, mp[34], mov, wasm, exe, dll, so, bin, ipynb`)}$`,
  ].join('|'),
  'i',
);

/** True if the path is in a folder that is not searched for logs, such as one of tests or vendored code. */
export function isSkippedForLogs(path: string): boolean {
  return SKIPPED_FOR_LOGS.test(path);
}

/** Describes, for the user, the first folder in the path that is not searched for logs. */
export function describeSkippedFolder(path: string): string {
  const name = SKIPPED_FOR_LOGS.exec(path)?.[0].replace(/^\//, '') ?? '';
  const [holds] = SKIPPED_FOLDERS.find(([, , names]) => new RegExp(inFolder(names), 'i').test(name)) ?? [];
  return `${name}, which by its name holds ${holds}`;
}

/** True if the path is in a folder of vendored code, build output or test fixtures. */
export function isSkippedForCitations(path: string): boolean {
  return SKIPPED_FOR_CITATIONS.test(path);
}

/** True unless the path suggests a vendored, generated or binary file, or a test fixture. */
export function isHandWritten(path: string): boolean {
  return !NOT_HAND_WRITTEN.test(path);
}

const HISTORY = new LazyPattern(
  [
    `(?:^|/)${anyOf('change[-_]?log, changes, history, news, release[-_]?notes, releases')}(?:[._-][\\w.-]*)?\\.(?:${EXTENSIONS}|txt|html)$`,
    '(?:^|/)(?:changelog|changes|history|news)$',
    `(?:^|/)[._]?${anyOf(`change[-_]?logs?(?:\\.d)?, changesets?, release[-_]?notes, newsfragments, attic, migrations?,
      post[-_]?mortems?, retro(?:spective)?s, versioned_docs`)}/`,
    // Folders named `archive` or `history` can also be modules of a program, so ignore them under `src/` and the like.
    '(?<!(?:^|/)(?:src|lib|pkg|internal|app)(?:/.*)?)(?:^|/)[._]?archived?s?/',
    `(?<!(?:^|/)(?:src|lib|pkg|internal|apps?|packages)(?:/.*)?)(?:^|/)[._]?history/.*\\.(?:${EXTENSIONS}|txt)$`,
    `(?:^|/)[._]?${anyOf('archived?s?, changes, releases, news, incidents, meetings?, minutes, posts, blog, plans, proposals')}/.*\\.(?:${EXTENSIONS}|txt|html)$`,
    String.raw`(?<!\d)20\d\d-\d\d(?!\d)`,
  ].join('|'),
  'i',
);

/** True for a changelog, an archive or a dated page. Such files describe the past and are not kept up to date. */
export function isHistoryFile(path: string): boolean {
  return HISTORY.test(path);
}

const WORKING_NOTE = new RegExp(
  [
    `(?:^|/)[._]?${anyOf('research, spikes?, investigations?, experiments, audits, reviews, reports, issues, tickets, tasks, rfcs?, handoffs?')}/`,
    // Named after a ticket: `issue-12`, `PAY-481-retries`, `fix_1203`.
    String.raw`(?:^|/)(?:(?:issue|ticket|pr)[-_]?\d+|[a-z]+[-_][1-9]\d{2,})(?:[-_./]|$)`,
  ].join('|'),
  'i',
);

/**
 * True if the page was probably written for one task and not updated afterwards. This is only a guess, so it is used
 * only to suppress a warning.
 */
export function isWorkingNote(path: string): boolean {
  return WORKING_NOTE.test(path);
}

const CONFIG_OR_DATA = /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|txt|\w+ignore)$|(?:^|\/)\.\w+rc$/i;

export function isConfigOrData(path: string): boolean {
  return CONFIG_OR_DATA.test(path);
}

/** True if the path is in a folder such as `archive/`, which may keep records that were removed from their log. */
export function isArchived(path: string): boolean {
  return ARCHIVE_FOLDER.test(path);
}

const TOOL_CONFIG = /(?:^|\/)(?:\.adr-dir|adrs\.toml|\.log4brains\.yml)$/;

/** True for the config file of adr-tools, adrs or log4brains. */
export function isToolConfig(path: string): boolean {
  // This runs for every path in the repository, so reject most paths with a cheap test before the regular expression.
  if (!path.endsWith('.adr-dir') && !path.endsWith('adrs.toml') && !path.endsWith('.log4brains.yml')) return false;
  return TOOL_CONFIG.test(path);
}

/** True for a file that configures documentation: another ADR tool's config, or a site's config or navigation. */
export function isSetup(path: string): boolean {
  return isToolConfig(path) || isSiteConfig(path) || navigationKindOf(path) !== undefined;
}

/** Returns the paths of all documents. Other files are included if the tree has no separate list of documents. */
export function documentPaths({ documents, files }: FileTree): Iterable<string> {
  return documents?.() ?? files.keys();
}

export function setupPaths({ setups, files }: FileTree): string[] {
  return [...(setups?.() ?? files.keys())].filter(isSetup);
}
