import { compareText, memoize } from '../base/collections.js';
import { folderOf, isWithin, MARKDOWN_EXTENSION, nameOf } from '../base/paths.js';
import { anyOf } from '../base/text.js';
import { isFolderPage, nameAtPath, parseName, type RecordName } from '../record/name.js';
import type { FileTree } from './model.js';

export interface Scope {
  /** Folders named by the user. Nothing else is searched. */
  dirs?: readonly string[] | undefined;
  /** Folders known to be logs, besides those found by name. */
  known?: readonly string[] | undefined;
  isIgnored?: ((path: string) => boolean) | undefined;
}

/** A file that may be a record. Its content has the last word. */
export interface Candidate {
  path: string;
  root: string;
  name: RecordName;
  /** The folder's name or the user vouches for the root. Otherwise its files must look like records. */
  vouched: boolean;
}

export interface Discovery {
  candidates: Candidate[];
  /** Numbered files under a root that will not be read. */
  unread: Candidate[];
  indexPages: { path: string; root: string }[];
  templates: string[];
}

const LOG_FOLDER =
  /^[._]?(?:[\w ]+[-_ .])*?(?:m?adrs?(?:[-_ ](?:log|records?|docs?))?|(?:architectur(?:e|al)[-_ ]?|design[-_ ]?)?decisions?(?:[-_ ]?(?:records?|logs?))?)$/i;
const MAYBE_LOG_FOLDER = /^[._]?(?:architecture|architectural|arch|records)$/i;
const NEVER_A_LOG = new RegExp(
  `^${anyOf(`node_modules, bower_components, site-packages, _?vendor(?:ed)?, third[-_]?party, external, deps, \\.venv, venv,
    _*tests?_*, (?:.*[-_])?_*fixtures?_*, test[-_]?(?:data|resources|files|cases), (?:integration|e2e|unit)[-_]?tests?, e2e,
    __mocks__, __snapshots__, dist, target, _site, _build, _book, \\.docusaurus, \\.next, \\.output, \\.cache, versioned_docs, \\.git`)}$`,
  'i',
);
/** Usually a copy or a sample, so it counts only when the repository has no other log. */
const RARELY_A_LOG =
  /(?:^|\/)(?<!(?:packages|apps|services|libs|modules)\/)(?:build|out|public|site|spec|examples?|samples?|templates?)\//i;
const SUPPORT_FOLDER = /(?:^|\/)_?(?:assets|images?|img|media|diagrams?|attachments|node_modules)(?:\/|$)/i;
const HOUSEKEEPING =
  /^_?(?:readme|index|toc|summary|contributing|changelog|license|licence|agents|claude|sidebar|code_of_conduct)(?:[._-][a-z-]{2,5})?$/i;
const OTHER_FORMAT = /\.(?:adoc|asciidoc|rst|txt|org|html?|pdf|docx?|ipynb|qmd)$/i;
export const ABOUT_A_RECORD =
  /^(?:[a-z]+[-_])?(?:review|critique|debate|note|comment|feedback|analysis|assessment|summary|retro)s?[-_]/i;

function isTemplate(path: string, { slug, number, stem }: RecordName): boolean {
  if (/^(?:adr[-_]?)?(?:n{3,4}|x{3,4})[-_](?:title|short)|^yyyy/i.test(stem)) return true;
  if (!/template/i.test(path)) return false;
  if (number === null && /^\d/.test(stem)) return false;
  const isUnnumbered = !number || /^9{3,}$/.test(String(number));
  const saysTemplate = /^(?:[a-z\d]+[-_ .]){0,2}_?templates?$|^_?template[-_ .]|^m?adr[-_]template/i.test(slug);
  return (isUnnumbered && saysTemplate) || /(?:^|\/)[._]?templates?\/[^/]*$/i.test(path);
}

/** Test fixtures, vendored code and site builds. */
export function isInCopiedFolder(path: string): boolean {
  return folderOf(path)
    .split('/')
    .some((segment) => NEVER_A_LOG.test(segment));
}

export function isInLogFolder(path: string): boolean {
  return homeByName(folderOf(path), [])?.vouched ?? false;
}

type Home = Pick<Candidate, 'root' | 'vouched'>;

function homeByName(folder: string, known: readonly string[]): Home | undefined {
  const segments = folder.split('/');
  const upTo = (index: number): string => segments.slice(0, index + 1).join('/');
  const knownRoot = known.find((root) => (root === '' ? folder === '' : isWithin(folder, root)));
  const named = segments.findLastIndex(
    (segment) =>
      segment.length < 60 &&
      LOG_FOLDER.test(segment) &&
      parseName(segment).kind !== 'dated' &&
      !/^(?:adr[-_]?)?\d{3}/i.test(segment),
  );
  if (knownRoot !== undefined && (named < 0 || upTo(named).length <= knownRoot.length))
    return { root: knownRoot, vouched: true };
  const maybe = segments.findIndex((segment) => MAYBE_LOG_FOLDER.test(segment));
  const depth = named >= 0 ? named : maybe >= 0 ? maybe : segments.length;
  if (segments.slice(0, depth).some((segment) => NEVER_A_LOG.test(segment))) return undefined;
  return { root: upTo(depth), vouched: named >= 0 };
}

function homeInDirs(folder: string, dirs: readonly string[]): Home | undefined {
  const [dir] = dirs.filter((candidate) => isWithin(folder, candidate)).sort((a, b) => b.length - a.length);
  if (dir === undefined) return undefined;
  // A folder of logs, such as `packages` or `.`, still holds separate ones.
  const below = homeByName(folder.slice(dir ? dir.length + 1 : 0), []);
  if (!below) return LOG_FOLDER.test(nameOf(dir)) ? { root: dir, vouched: true } : undefined;
  return { root: below.vouched ? [dir, below.root].filter(Boolean).join('/') : dir, vouched: true };
}

/** Outside a folder that is named for decisions, only a record's own name is a reason to open it. */
function isWorthOpening({ root, vouched, name, path }: Candidate): boolean {
  if (vouched || /adr/i.test(name.prefix)) return true;
  return MAYBE_LOG_FOLDER.test(nameOf(root)) || (!path.includes('/') && name.kind !== 'bare');
}

/** Sorts the paths of a tree by their names alone. */
export function discover(tree: FileTree, { dirs, known = [], isIgnored }: Scope): Discovery {
  const found: Discovery = { candidates: [], unread: [], indexPages: [], templates: [] };
  const homeOf = memoize((folder: string) => (dirs ? homeInDirs(folder, dirs) : homeByName(folder, known)));
  for (const path of tree.files.keys()) {
    const isMarkdown = MARKDOWN_EXTENSION.test(path);
    if (!isMarkdown && !OTHER_FORMAT.test(path)) continue;
    const folder = folderOf(path);
    const home = homeOf(folder);
    if (!home) continue;
    const name = isMarkdown ? nameAtPath(path) : parseName(nameOf(path).replace(OTHER_FORMAT, ''));
    const candidate = { path, root: home.root, name, vouched: home.vouched };
    if (!isMarkdown || tree.opaque.has(path) || isIgnored?.(path)) {
      if (name.number !== null) found.unread.push(candidate);
    } else if (isTemplate(path.slice(home.root.length), name)) found.templates.push(path);
    else if (!name.number && name.kind !== 'dated' && HOUSEKEEPING.test(name.slug)) {
      if (isFolderPage(nameOf(path)) || /^(?:toc|index)$/i.test(name.slug))
        found.indexPages.push({ path, root: home.root });
    } else if (folder !== home.root && SUPPORT_FOLDER.test(folder.slice(home.root.length))) continue;
    else if (!ABOUT_A_RECORD.test(name.prefix) && isWorthOpening(candidate)) found.candidates.push(candidate);
  }

  if (!dirs) {
    const isUsual = memoize((root: string) => known.includes(root) || !RARELY_A_LOG.test(root));
    const usual = found.candidates.filter((candidate) => isUsual(candidate.root));
    if (usual.some((candidate) => candidate.vouched)) found.candidates = usual;
  }
  found.candidates.sort((a, b) => compareText(a.path, b.path));
  const roots = new Set(found.candidates.map((candidate) => candidate.root));
  found.indexPages = found.indexPages
    .filter((page) => roots.has(page.root))
    .sort((a, b) => compareText(a.path, b.path));
  return found;
}

/** The folder that most looks like a log, for when none was found where the user said. */
export function likelyFolder(tree: FileTree): string | undefined {
  const scores = new Map<string, number>();
  for (const path of tree.files.keys()) {
    if (!MARKDOWN_EXTENSION.test(path) || parseName(nameOf(path)).kind === 'bare') continue;
    const folder = folderOf(path);
    scores.set(folder, (scores.get(folder) ?? 0) + (homeByName(folder, [])?.vouched ? 1000 : 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0]?.[0];
}
