import { anyOf } from '../base/patterns.js';
import { EXTENSIONS } from '../formats/registry.js';
import type { FileTree } from './model.js';
import { isSiteConfig, navigationKindOf } from './site-configs.js';

// What a file outside the logs is, going by its path.

/** What passes over a folder: the search for logs, the rules that hold code against the records, or the search for citations. */
type Search = 'logs' | 'code' | 'citations';
const ALL: Search[] = ['logs', 'code', 'citations'];

/** Folders whose names say what they hold. One that may also have a team's own work is passed over by fewer searches. */
const SKIPPED_FOLDERS: [holds: string, by: Search[], names: string][] = [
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

const inFolder = (names: string): RegExp => new RegExp(`(?:^|/)${anyOf(names)}/`, 'i');

function skippedBy(search: Search): RegExp {
  return inFolder(SKIPPED_FOLDERS.flatMap(([, by, names]) => (by.includes(search) ? names : [])).join(', '));
}

const HOLDINGS = SKIPPED_FOLDERS.map(([holds, , names]) => ({ holds, folder: inFolder(names) }));
const COPIED_FOLDER = skippedBy('logs');
const FOLDER_OF_OTHERS = skippedBy('citations');
const MADE_ELSEWHERE = new RegExp(
  [
    skippedBy('code').source,
    `[._-]${anyOf('min, bundle, pb, pb2, pb2_grpc, gen, generated, designer, g, lock')}\\.\\w+$`,
    `\\.${anyOf(`lock, sum, map, snap, patch, diff, log, csv, tsv, jsonl, ndjson, svg, png, jpe?g, gif, webp, avif, ico, pdf, zip, t?gz, jar,
      woff2?, [ot]tf, eot, mp[34], mov, wasm, exe, dll, so, bin, ipynb`)}$`,
  ].join('|'),
  'i',
);

/** In a folder that holds no log, such as one of tests. */
export function isInCopiedFolder(path: string): boolean {
  return COPIED_FOLDER.test(path);
}

/** The first such folder on a path, in words. */
export function describeCopiedFolder(path: string): string {
  const name = COPIED_FOLDER.exec(path)?.[0].replace(/^\//, '') ?? '';
  return `${name}, which by its name holds ${HOLDINGS.find(({ folder }) => folder.test(name))?.holds}`;
}

/** In a folder of vendored code, of a build or of fixtures. */
export function isInFolderOfOthers(path: string): boolean {
  return FOLDER_OF_OTHERS.test(path);
}

/** Not vendored, generated, binary or a fixture. */
export function isHandWritten(path: string): boolean {
  return !MADE_ELSEWHERE.test(path);
}

const HISTORY = new RegExp(
  [
    `(?:^|/)${anyOf('change[-_]?log, changes, history, news, release[-_]?notes, releases')}(?:[._-][\\w.-]*)?\\.(?:${EXTENSIONS}|txt|html)$`,
    '(?:^|/)(?:changelog|changes|history|news)$',
    `(?:^|/)[._]?${anyOf(`change[-_]?logs?(?:\\.d)?, changesets?, release[-_]?notes, newsfragments, attic, migrations?,
      post[-_]?mortems?, retro(?:spective)?s, versioned_docs`)}/`,
    // These also name parts of a program.
    '(?<!(?:^|/)(?:src|lib|pkg|internal|app)(?:/.*)?)(?:^|/)[._]?archived?s?/',
    `(?<!(?:^|/)(?:src|lib|pkg|internal|apps?|packages)(?:/.*)?)(?:^|/)[._]?history/.*\\.(?:${EXTENSIONS}|txt)$`,
    `(?:^|/)[._]?${anyOf('archived?s?, changes, releases, news, incidents, meetings?, minutes, posts, blog, plans, proposals')}/.*\\.(?:${EXTENSIONS}|txt|html)$`,
    String.raw`(?<!\d)20\d\d-\d\d(?!\d)`,
  ].join('|'),
  'i',
);

/** Changelogs, archives and dated pages say how things stood, and are not kept up to date. */
export function tellsHistory(path: string): boolean {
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

/** Whether the page was likely written for one piece of work, and left as it was. It is a guess, so it only spares a warning. */
export function isWorkingNote(path: string): boolean {
  return WORKING_NOTE.test(path);
}

const CONFIG_OR_DATA = /\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|txt|\w+ignore)$|(?:^|\/)\.\w+rc$/i;

export function isConfigOrData(path: string): boolean {
  return CONFIG_OR_DATA.test(path);
}

const ARCHIVE = /(?:^|\/)[._]?(?:archived?|archives|attic|old|retired|obsolete|super[sc]eded|deprecated)\//i;

/** In a folder that may keep records which have left their log. */
export function isArchived(path: string): boolean {
  return ARCHIVE.test(path);
}

/** The config of adr-tools, adrs or log4brains. */
export function isToolConfig(path: string): boolean {
  // It is asked of every path in the repository, and nearly all fail this quick test.
  if (!path.endsWith('.adr-dir') && !path.endsWith('adrs.toml') && !path.endsWith('.log4brains.yml')) return false;
  return /(?:^|\/)(?:\.adr-dir|adrs\.toml|\.log4brains\.yml)$/.test(path);
}

/** A file that says how documents are kept: the config of another ADR tool, or the config or the navigation of a site. */
export function isSetup(path: string): boolean {
  return isToolConfig(path) || isSiteConfig(path) || navigationKindOf(path) !== undefined;
}

/** The paths of the documents, and maybe more. */
export function documentPaths({ documents, files }: FileTree): Iterable<string> {
  return documents?.() ?? files.keys();
}

export function setupPaths({ setups, files }: FileTree): string[] {
  return [...(setups?.() ?? files.keys())].filter(isSetup);
}
