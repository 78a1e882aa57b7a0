import { compareText, memoize, once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { EXTENSIONS, PARSED_EXTENSION, UNPARSED_EXTENSION } from '../../formats/registry.js';
import {
  ABOUT_A_RECORD,
  ATTACHMENT_FOLDER,
  BLANK_DATE,
  CONTAINS_ADR,
  GENERATED_FOLDER,
  INDEX_NAME,
  PLACEHOLDER_SLUG_WORDS,
  STANDARD_FILE_WORDS,
  TEMPLATE_FOLDER,
  TEMPLATE_NAME,
} from '../../languages/en/folder-words.js';
import { isForeignFileName } from '../../languages/foreign/titles.js';
import { draftName, isFolderPage, nameAtPath, parseName, type RecordName } from '../../languages/record-name.js';
import { documentPaths, isSkippedForLogs, setupPaths } from '../file-kinds.js';
import type { FileTree } from '../model.js';
import { navigationKindOf } from '../site-configs.js';
import {
  isProbablyACopy,
  type LogLocation,
  locateLogByName,
  locateLogInDirs,
  mayHoldLog,
  type Refusal,
} from './folders.js';

export interface DiscoveryScope {
  /** The folders that the user named. If set, no other folder is searched. */
  dirs?: readonly string[];
  /** Folders known to be logs, besides those found by name. */
  known?: readonly string[];
  isIgnored?: (path: string) => boolean;
}

type DiscoveryRole = 'record' | 'unread' | 'template' | 'index';

/**
 * The result of classifying a file: its role in a log (if any), the reason why it is not read (if any), and the file.
 */
type Classification = [role: DiscoveryRole | undefined, refusal?: Refusal, file?: CandidateFile];

/** A file that belongs to a log, judging by its path alone. Its content is checked later and may still exclude it. */
export interface CandidateFile extends LogLocation {
  path: string;
  name: RecordName;
}

export interface Discovery {
  candidates: CandidateFile[];
  /**
   * Files in a log that will not be read, but whose numbers stay reserved: ignored files, symbolic links and
   * unsupported formats.
   */
  unread: CandidateFile[];
  indexPages: CandidateFile[];
  templates: CandidateFile[];
  /** The files that may define the navigation of a documentation site. */
  navigations: { path: string }[];
  /** Returns the reason why a path is neither a candidate nor an index page. */
  whyLeftOut(path: string): string | undefined;
}

const STANDARD_FILE = new RegExp(`^_?${anyOf(STANDARD_FILE_WORDS)}(?:[._-][a-z-]{2,5})?$`, 'i');
const PLACEHOLDER_WORD = anyOf(PLACEHOLDER_SLUG_WORDS);
/**
 * Matches a slug that is only a template's placeholder text. For example, `XXXX-title-with-dashes` is a template, but
 * `XXXX-short-lived-tokens` is a draft.
 */
const PLACEHOLDER_SLUG = new LazyPattern(
  `^(?:${PLACEHOLDER_WORD}(?:[-_ ]|$))+$|(?:^|[-_ .])template(?:[-_ .](?:minimal|bare|full|short|long))*$`,
  'i',
);

export const NAMED_AFTER_A_RECORD = 'by its name, it is a page about a record';

/**
 * True if the file's name or folder marks it as a template. A real record may have "template" in its slug too, so the
 * name is ignored if it has a date or an ordinary number.
 */
function isTemplate(folderInLog: string, name: RecordName): boolean {
  const { slug, number, stem, kind } = name;
  if (folderInLog && TEMPLATE_FOLDER.test(folderInLog)) return true;
  const draft = draftName(name);
  if (draft) return PLACEHOLDER_SLUG.test(draft.slug) || isForeignFileName('template', draft.slug);
  const isUnnumbered = kind === 'bare' || number === 0 || number === 999 || number === 9999;
  return (
    isUnnumbered &&
    (BLANK_DATE.test(stem) ||
      TEMPLATE_NAME.test(slug) ||
      (!STANDARD_FILE.test(slug) && isForeignFileName('template', slug)))
  );
}

const mayBeLog = ({ root, vouched }: LogLocation): boolean => vouched || mayHoldLog(root);

/** True if the file should be read: its folder may be a log, or its own name looks like a record's. */
function isWorthOpening(path: string, location: LogLocation, name: RecordName): boolean {
  return mayBeLog(location) || CONTAINS_ADR.test(name.prefix) || (!path.includes('/') && name.kind !== 'bare');
}

/**
 * Matches the last part of a path if the name starts with a date, or with a number that templates do not use. Wikis and
 * blogs have thousands of such pages, so `discover` has a fast path for them.
 */
const NUMBERED_PAGE = new RegExp(String.raw`/0{0,3}(?!9{3,4}-)[1-9]\d{0,5}-[^/]*\.(?:${EXTENSIONS})$`, 'y');

function roleOf(path: string, folder: string, location: LogLocation, name: RecordName): Classification {
  const folderInLog = folder.slice(location.root.length);
  if (isTemplate(folderInLog, name)) return ['template', 'by its name or folder, it is a template'];
  if (!name.number && name.kind !== 'dated' && STANDARD_FILE.test(name.slug)) {
    const isIndex = isFolderPage(nameOf(path)) || INDEX_NAME.test(name.slug);
    return isIndex ? ['index'] : [undefined, 'its name is that of a standard project file'];
  }
  if (folderInLog !== '' && ATTACHMENT_FOLDER.test(folderInLog)) return [undefined, 'it is in a folder of attachments'];
  if (!location.vouched && GENERATED_FOLDER.test(folderInLog))
    return [undefined, 'it is in a folder of generated pages'];
  if (name.prefix !== '' && ABOUT_A_RECORD.test(name.prefix)) return [undefined, NAMED_AFTER_A_RECORD];
  if (isWorthOpening(path, location, name)) return ['record'];
  return [undefined, 'it is outside every folder that is named for decisions, and is not named like a record'];
}

const NOT_A_MARKUP = 'it is not in a supported markup format';

function navigationsIn(tree: FileTree): string[] {
  const setups = setupPaths(tree).filter((path) => !isSkippedForLogs(path) && !tree.opaque.has(path));
  return setups.filter(navigationKindOf).sort();
}

/** Classifies the files of a tree by their paths alone, into record candidates, index pages and templates. */
export function discover(tree: FileTree, { dirs, known = [], isIgnored }: DiscoveryScope): Discovery {
  const locate = memoize((folder: string) => (dirs ? locateLogInDirs(folder, dirs) : locateLogByName(folder, known)));
  const isCopy = memoize((root: string) => !dirs && !known.includes(root) && isProbablyACopy(root));
  const found: Record<DiscoveryRole, CandidateFile[]> = { record: [], unread: [], template: [], index: [] };
  const classify = (path: string): Classification => {
    const isRead = PARSED_EXTENSION.test(path);
    if (!isRead && !UNPARSED_EXTENSION.test(path)) return [undefined, NOT_A_MARKUP];
    const folder = folderOf(path);
    const location = locate(folder);
    if (typeof location === 'function') return [undefined, location()];
    const name = isRead ? nameAtPath(path) : parseName(nameOf(path).replace(UNPARSED_EXTENSION, ''));
    const file = { path, root: location.root, vouched: location.vouched, name };
    if (!isRead || isIgnored?.(path)) return ['unread', isRead ? 'the config ignores it' : NOT_A_MARKUP, file];
    const [role, refusal] = roleOf(path, folder, location, name);
    return role && tree.opaque.has(path) ? ['unread', 'it is a symbolic link', file] : [role, refusal, file];
  };
  // Fast path: remember the last folder that is unlikely to be a log, and skip its numbered pages without classifying
  // them. This works because the files of a folder are mostly listed together.
  let unlikely = '';
  for (const path of documentPaths(tree)) {
    NUMBERED_PAGE.lastIndex = unlikely.length;
    const isOrdinary = unlikely !== '' && NUMBERED_PAGE.test(path) && path.startsWith(unlikely);
    if (isOrdinary && !isIgnored?.(path) && !tree.opaque.has(path)) continue;
    const folder = folderOf(path);
    const location = locate(folder);
    if (typeof location === 'function') continue;
    if (folder !== unlikely && !mayBeLog(location)) unlikely = folder;
    const { 0: role, 2: file } = classify(path);
    if (role && file) found[role].push(file);
  }

  const originals = found.record.filter(({ root }) => !isCopy(root));
  const candidates = originals.some(({ vouched }) => vouched) ? originals : found.record;
  const roots = once(() => new Set(candidates.map(({ root }) => root)));
  const byPath = (a: CandidateFile, b: CandidateFile): number => compareText(a.path, b.path);
  return {
    candidates: candidates.sort(byPath),
    unread: found.unread,
    indexPages: found.index.filter(({ root }) => roots().has(root)).sort(byPath),
    templates: found.template.sort(byPath),
    navigations: (candidates.length ? navigationsIn(tree) : [])
      .filter((path) => !isIgnored?.(path))
      .map((path) => ({ path })),
    whyLeftOut(path) {
      const [role, refusal, file] = classify(path);
      if (!file || refusal || roots().has(file.root)) return refusal;
      return role === 'index'
        ? 'its folder contains no records'
        : `${file.root}/ looks like build output or an example, and the repository has another log`;
    },
  };
}
