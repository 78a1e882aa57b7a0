import { compareText, memoize, once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { folderOf, nameOf } from '../../base/paths.js';
import { anyOf } from '../../base/patterns.js';
import { EXTENSIONS, OTHER_FORMAT, READ_FORMAT } from '../../formats/registry.js';
import { isForeignFileName } from '../../languages/foreign/titles.js';
import { draftName, isFolderPage, nameAtPath, parseName, type RecordName } from '../../languages/record-name.js';
import { documentPaths, isInCopiedFolder, setupPaths } from '../file-kinds.js';
import type { FileTree } from '../model.js';
import { navigationKindOf } from '../site-configs.js';
import { type Home, homeByName, homeInDirs, isProbablyACopy, mayHoldLog, type Refusal } from './folders.js';

export interface Bounds {
  /** Folders named by the user. Nothing else is searched. */
  dirs?: readonly string[];
  /** Folders known to be logs, besides those found by name. */
  known?: readonly string[];
  isIgnored?: (path: string) => boolean;
}

type Role = 'record' | 'unread' | 'template' | 'index';

/** A file's role in a log, if it has one, and the reason if it is not read. */
type Sorted = [role: Role | undefined, refusal?: Refusal, file?: Candidate];

/** A file that belongs to a log, going by its name. Its content has the last word. */
export interface Candidate extends Home {
  path: string;
  name: RecordName;
}

export interface Discovery {
  candidates: Candidate[];
  /** Numbered files that will not be read: ignored ones, links and other formats. */
  unread: Candidate[];
  indexPages: Candidate[];
  templates: Candidate[];
  /** The files that may hold the navigation of a site. */
  navigations: { path: string }[];
  /** Why a path is neither a candidate nor an index page. */
  whyLeftOut(path: string): string | undefined;
}

const SUPPORT_FOLDER = /(?:^|\/)_?(?:assets|images?|img|media|diagrams?|attachments|node_modules)(?:\/|$)/i;
const GENERATED_FOLDER = /\/_*generated_*(?:\/|$)/i;
const HOUSEKEEPING = new RegExp(
  `^_?${anyOf('readme, index, toc, summary, contributing, changelog, licen[sc]e, agents, claude, skill, sidebar, code_of_conduct')}(?:[._-][a-z-]{2,5})?$`,
  'i',
);
const TEMPLATE_NAME = /^(?:[a-z\d]+[-_ .]){0,2}[._]?templates?$|^[._]?template[-_ .]|^m?adr[-_]template/i;
const BLANK_DATE = /^(?:yyyy|(?:19|20)xx)/i;
const PROMPT_WORD =
  anyOf(`title, name, slug, topic, short, brief, descriptive, description, summary, adr, decision, record, rfc,
  feature, proposal, my, your, the, a, of, with, in, and, goes, here, dashes, hyphens, kebab, case, present, tense, imperative,
  phrase, solved, problem, solution`);
/** Behind a stand-in, `title-with-dashes` is a template's prompt, and `short-lived-tokens` a draft's title. */
const PROMPT = new LazyPattern(
  `^(?:${PROMPT_WORD}(?:[-_ ]|$))+$|(?:^|[-_ .])template(?:[-_ .](?:minimal|bare|full|short|long))*$`,
  'i',
);

/** The start of a name such as `REVIEW-ADR-12-queues.md`. */
export const ABOUT_A_RECORD =
  /^(?:[a-z]+[-_])?(?:review|critique|debate|note|comment|feedback|analysis|assessment|summary|retro)s?[-_]/i;

export const NAMED_AFTER_A_RECORD = 'by its name, it is a page about a record';

/** Real records have "template" in their slug too, so a numbered or dated one is not judged by its name. */
function isTemplate(folderInLog: string, name: RecordName): boolean {
  const { slug, number, stem, kind } = name;
  if (folderInLog && /\/[._]?templates?$/i.test(folderInLog)) return true;
  const draft = draftName(name);
  if (draft) return PROMPT.test(draft.slug) || isForeignFileName('template', draft.slug);
  const isUnnumbered = kind === 'bare' || number === 0 || number === 999 || number === 9999;
  return (
    isUnnumbered &&
    (BLANK_DATE.test(stem) ||
      TEMPLATE_NAME.test(slug) ||
      (!HOUSEKEEPING.test(slug) && isForeignFileName('template', slug)))
  );
}

const isPromising = ({ root, vouched }: Home): boolean => vouched || mayHoldLog(root);

/** Outside a folder that is named for decisions, only a record's own name is a reason to open it. */
function isWorthOpening(path: string, home: Home, name: RecordName): boolean {
  return isPromising(home) || /adr/i.test(name.prefix) || (!path.includes('/') && name.kind !== 'bare');
}

/** A page whose name opens with a date, or with a number that no template has. Wikis and blogs have thousands. */
const NUMBERED_PAGE = new RegExp(String.raw`/0{0,3}(?!9{3,4}-)[1-9]\d{0,5}-[^/]*\.(?:${EXTENSIONS})$`, 'y');

function roleOf(path: string, folder: string, home: Home, name: RecordName): Sorted {
  const folderInLog = folder.slice(home.root.length);
  if (isTemplate(folderInLog, name)) return ['template', 'by its name or folder, it is a template'];
  if (!name.number && name.kind !== 'dated' && HOUSEKEEPING.test(name.slug)) {
    const isIndex = isFolderPage(nameOf(path)) || /^(?:toc|index)$/i.test(name.slug);
    return isIndex ? ['index'] : [undefined, 'its name is that of a standard project file'];
  }
  if (folderInLog !== '' && SUPPORT_FOLDER.test(folderInLog)) return [undefined, 'it is in a folder of attachments'];
  if (!home.vouched && GENERATED_FOLDER.test(folderInLog)) return [undefined, 'it is in a folder of generated pages'];
  if (name.prefix !== '' && ABOUT_A_RECORD.test(name.prefix)) return [undefined, NAMED_AFTER_A_RECORD];
  if (isWorthOpening(path, home, name)) return ['record'];
  return [undefined, 'it is outside every folder that is named for decisions, and is not named like a record'];
}

const NOT_A_MARKUP = 'it is not in a markup that records are read from';

function navigationsIn(tree: FileTree): string[] {
  const setups = setupPaths(tree).filter((path) => !isInCopiedFolder(path) && !tree.opaque.has(path));
  return setups.filter(navigationKindOf).sort();
}

/** Sorts the paths of a tree by their names. */
export function discover(tree: FileTree, { dirs, known = [], isIgnored }: Bounds): Discovery {
  const homeOf = memoize((folder: string) => (dirs ? homeInDirs(folder, dirs) : homeByName(folder, known)));
  const isCopy = memoize((root: string) => !dirs && !known.includes(root) && isProbablyACopy(root));
  const found: Record<Role, Candidate[]> = { record: [], unread: [], template: [], index: [] };
  const sort = (path: string): Sorted => {
    const isRead = READ_FORMAT.test(path);
    if (!isRead && !OTHER_FORMAT.test(path)) return [undefined, NOT_A_MARKUP];
    const folder = folderOf(path);
    const home = homeOf(folder);
    if (typeof home === 'function') return [undefined, home()];
    const name = isRead ? nameAtPath(path) : parseName(nameOf(path).replace(OTHER_FORMAT, ''));
    const file = { path, root: home.root, vouched: home.vouched, name };
    if (!isRead || isIgnored?.(path)) return ['unread', isRead ? 'the config ignores it' : NOT_A_MARKUP, file];
    const [role, refusal] = roleOf(path, folder, home, name);
    return role && tree.opaque.has(path) ? ['unread', 'it is a symbolic link', file] : [role, refusal, file];
  };
  // The files of a folder mostly come one after another, so the last one that is unlikely to be a log is kept in mind.
  let unlikely = '';
  for (const path of documentPaths(tree)) {
    NUMBERED_PAGE.lastIndex = unlikely.length;
    const isOrdinary = unlikely !== '' && NUMBERED_PAGE.test(path) && path.startsWith(unlikely);
    if (isOrdinary && !isIgnored?.(path) && !tree.opaque.has(path)) continue;
    const folder = folderOf(path);
    const home = homeOf(folder);
    if (typeof home === 'function') continue;
    if (folder !== unlikely && !isPromising(home)) unlikely = folder;
    const { 0: role, 2: file } = sort(path);
    if (role && file) found[role].push(file);
  }

  const originals = found.record.filter(({ root }) => !isCopy(root));
  const candidates = originals.some(({ vouched }) => vouched) ? originals : found.record;
  const roots = once(() => new Set(candidates.map(({ root }) => root)));
  const byPath = (a: Candidate, b: Candidate): number => compareText(a.path, b.path);
  return {
    candidates: candidates.sort(byPath),
    unread: found.unread,
    indexPages: found.index.filter(({ root }) => roots().has(root)).sort(byPath),
    templates: found.template.sort(byPath),
    navigations: (candidates.length ? navigationsIn(tree) : [])
      .filter((path) => !isIgnored?.(path))
      .map((path) => ({ path })),
    whyLeftOut(path) {
      const [role, refusal, file] = sort(path);
      if (!file || refusal || roots().has(file.root)) return refusal;
      return role === 'index'
        ? 'its folder holds no records'
        : `${file.root}/ looks like a build or a sample, and the repository has another log`;
    },
  };
}
