import { only } from '../../base/collections.js';
import {
  cleanPath,
  folderOf,
  foldersAbove,
  hasLostBytes,
  isWithin,
  joinPath,
  leavesRoot,
  linkedPath,
  nameOf,
  relativePath,
} from '../../base/paths.js';
import { LABEL_URL_PREFIX } from '../../formats/inline.js';
import { linksByPage, PARSED_EXTENSION, withEachExtension } from '../../formats/registry.js';
import { nameAtPath, parseName } from '../../languages/record-name.js';
import { isExternalUrl, isSiteAddress, pagePath, pathOfUrl } from '../../languages/references.js';
import { isInLogFolder } from '../discovery/folders.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { isForUnknownSite, onSite, recordFileAt, UNKNOWN_PAGE } from '../sites.js';

export type LinkTarget =
  /**
   * A record. `exact` is false if only the name matched, as on another host. `isDead` is true if the link names the
   * record but would not open it.
   */
  | { kind: 'record'; record: DecisionRecord; exact: boolean; isDead?: boolean }
  /** A file that is not a record, or a target that cannot be checked. */
  | { kind: 'elsewhere'; path?: string }
  | { kind: 'broken'; path: string; log: DecisionLog | undefined; likely: DecisionRecord | undefined; sure: boolean };

export type BrokenLink = Extract<LinkTarget, { kind: 'broken' }>;

const ELSEWHERE: LinkTarget = { kind: 'elsewhere' };

/** Returns the Unicode spellings of a text. An accent may be composed with its letter (NFC) or follow it (NFD). */
export const spellings = (text: string): string[] =>
  /[^\0-~]/.test(text) ? [text, text.normalize('NFC'), text.normalize('NFD')] : [text];

function namesakes(catalogue: Catalogue, path: string): DecisionRecord[] {
  return catalogue.byStem().get(nameAtPath(path).stem.toLowerCase()) ?? [];
}

function nearestOf(records: readonly DecisionRecord[] | undefined, path: string): DecisionRecord | undefined {
  return only(records) ?? only(records?.filter((record) => isWithin(path, record.log.folder)));
}

function byNameAlone(
  catalogue: Catalogue,
  from: string,
  url: string,
): Extract<LinkTarget, { kind: 'record' }> | undefined {
  const page = pagePath(url);
  const others = (records: DecisionRecord[] = []): DecisionRecord[] => records.filter((record) => record.path !== from);
  const records = others(namesakes(catalogue, page));
  const exact = records.find((record) => pathOfUrl(url).endsWith(`/${record.path}`));
  const record = exact ?? nearestOf(records, from);
  if (record) return { kind: 'record', record, exact: exact !== undefined || !isExternalUrl(url) };
  // A site may drop the number from a page's address, or use the page name that the record sets for itself.
  const name = nameOf(page).toLowerCase();
  const bySiteName = isSiteAddress(url)
    ? (catalogue.byPageName().get(name) ?? catalogue.bySlug().get(name))
    : undefined;
  const guess = nearestOf(others(bySiteName), from);
  return guess && { kind: 'record', record: guess, exact: false };
}

/** True if the path is under a symbolic link or a submodule. */
export function isBehindOpaque({ tree }: Catalogue, path: string): boolean {
  return tree.opaque.size > 0 && foldersAbove(path).some((folder) => tree.opaque.has(folder));
}

/**
 * Describes a broken link, and guesses which record it means. `written` is the path as written in the link, and `path`
 * is that path relative to the repository root.
 */
function brokenLink(catalogue: Catalogue, from: string, written: string, path: string): BrokenLink {
  const name = nameAtPath(path);
  const isRecordName = name.kind !== 'bare' && PARSED_EXTENSION.test(path);
  const logs = catalogue.logs.filter((candidate) =>
    candidate.folder ? isWithin(path, candidate.folder) : !path.includes('/'),
  );
  const holder = logs.findLast((candidate) => candidate.series === name.series);
  // PEP 0 is the index, which is generated when the site is built.
  if (holder?.proposals && name.number === 0 && !name.slug)
    return { kind: 'broken', path, log: undefined, likely: undefined, sure: false };
  // Guess only if the link points into a log's folder. A plan or a spec elsewhere may have the same name as its record.
  const couldBeRecord = PARSED_EXTENSION.test(path) && (logs.length > 0 || isInLogFolder(path));
  const others = couldBeRecord ? namesakes(catalogue, path).filter((record) => record.path !== from) : [];
  // Look for a record whose path matches except for the number of `../` steps.
  const tail = `/${cleanPath(written).replace(/^(?:\.{0,2}\/)+/, '')}`;
  const sameFolders =
    tail.lastIndexOf('/') > 0 ? only(others.filter((one) => `/${one.path}`.endsWith(tail))) : undefined;
  const sameName = sameFolders ?? nearestOf(others, path) ?? nearestOf(others, from);
  const isLikeItsRecords =
    isRecordName && holder?.records.some((record) => record.name.kind === name.kind || record.name.date);
  const log = sameName?.log ?? (isLikeItsRecords ? holder : undefined);
  if (!log && name.number !== null && !/\.\w+$/.test(path))
    return { kind: 'broken', path, log, likely: only(holder?.byNumber.get(name.number)), sure: false };
  if (!log) return { kind: 'broken', path, log, likely: undefined, sure: false };
  // A matching name is certain only with a slug, and in the same log. A number may have been reused, and another log
  // may have (or once have had) a record with the same name.
  const isSameLog =
    sameFolders !== undefined ||
    holder?.root === log.root ||
    (!holder && !tail.includes('/', 1) && others.length === 1);
  if (sameName) return { kind: 'broken', path, log, likely: sameName, sure: name.slug !== '' && isSameLog };
  const withSlug = name.slug ? catalogue.bySlug().get(name.slug.toLowerCase()) : [];
  const sameNumber = only(log.byNumber.get(name.number ?? -1)?.filter((record) => record.name.suffix === name.suffix));
  // A successor often has the same slug as the record that links to it, so do not match the linking record itself.
  const sameSlug = only(withSlug?.filter((record) => record.log === log && !(sameNumber && record.path === from)));
  const sure = sameSlug !== undefined && (!sameNumber || sameSlug === sameNumber);
  // Prefer a record that matches the number and the start of the slug over one that matches only the slug.
  const isCutShort = sameNumber?.path !== from && sameNumber?.name.slug.startsWith(name.slug);
  return { kind: 'broken', path, log, likely: isCutShort ? sameNumber : (sameSlug ?? sameNumber), sure };
}

const NON_HTML_EXTENSION = /\.(?!html?$)[a-z\d]{1,8}$/i;

/** Resolves a link whose `path` is not a file. `page` is the result of `onSite` for the link. */
function resolveMissingPath(
  catalogue: Catalogue,
  from: string,
  url: string,
  path: string,
  page: string | undefined,
): LinkTarget {
  const written = pathOfUrl(url);
  const isRooted = written.startsWith('/');
  // A link that starts with `/`, has no extension or ends in `.html` is meant for a generated site, not for the
  // repository.
  const isForSite = isRooted || !NON_HTML_EXTENSION.test(written);
  const named = isForSite ? byNameAlone(catalogue, from, url) : undefined;
  const mayWork = page === UNKNOWN_PAGE || catalogue.folders().has(path);
  if (named) return mayWork || isRooted || isForUnknownSite(catalogue, written) ? named : { ...named, isDead: true };
  if (mayWork || leavesRoot(path) || isBehindOpaque(catalogue, path)) return ELSEWHERE;
  const asked = isForSite ? recordFileAt(catalogue, from, written) : undefined;
  if (asked && !catalogue.tree.files.has(asked)) return brokenLink(catalogue, from, written, asked);
  const cannotBeChecked = isRooted && (!catalogue.folders().has(folderOf(path)) || !path.includes('/'));
  const files = isForSite && !isRooted ? withEachExtension(pagePath(path)) : [];
  if (cannotBeChecked || files.some((file) => catalogue.tree.files.has(file))) return ELSEWHERE;
  const broken = brokenLink(catalogue, from, written, path);
  // A file name that is not valid UTF-8 cannot be compared exactly, so do not report the link as broken.
  return broken.likely && hasLostBytes(broken.likely.path)
    ? { kind: 'record', record: broken.likely, exact: false }
    : broken;
}

/**
 * Resolves a link to a label. A label that no record defines may be defined on any other page, so such a link is never
 * reported as broken.
 */
function byLabel(catalogue: Catalogue, from: string, label: string): LinkTarget {
  const labelled = nearestOf(catalogue.byPageName().get(label), from);
  const { number, slug } = parseName(label);
  const holders = number === null || slug ? [] : catalogue.byPath.get(from)?.log.byNumber.get(number);
  const record = labelled ?? nearestOf(catalogue.byStem().get(label), from) ?? only(holders);
  return record ? { kind: 'record', record, exact: record === labelled } : ELSEWHERE;
}

/** Captures the `modules` folder and the module's name in the path of an Antora page. */
const ANTORA_MODULE = /^((?:.*\/)?modules)\/([^/]+)\//;

/**
 * Finds the file for a Sphinx or Antora page name. The extension is optional, and the name may be relative to any
 * folder above the file, because only the site's config says which.
 */
function byPage(catalogue: Catalogue, from: string, written: string): string | undefined {
  const { files } = catalogue.tree;
  const [, module, name = ''] = /^(?:(?:[\w-]*:)?([\w-]*):(?!\/)|\/)?(.*)/s.exec(written) ?? [];
  const [, modules, own] = ANTORA_MODULE.exec(from) ?? [];
  const pages = `${module || own}/pages`;
  const above = written.startsWith('.') ? [] : [...(modules ? [`${modules}/${pages}`] : []), ...foldersAbove(from), ''];
  const found = [folderOf(from), ...above]
    .map((base) => cleanPath(joinPath(base, name)))
    .flatMap((page) => [page, ...withEachExtension(page)])
    .find((path) => files.has(path));
  if (found || !modules) return found;
  // An Antora component may be spread over several folders, and a page may still be served under an old name (an
  // alias).
  const namesake = catalogue.fileNamed(nameOf(name));
  if (namesake?.endsWith(`modules/${pages}/${name}`)) return namesake;
  return catalogue.byAlias().get(nameOf(name))?.[0]?.path;
}

/**
 * Converts a path from the site's root, such as `/guide/setup`, to one relative to `from`. The site's root is taken to
 * be a folder above `from` that contains the path's folder.
 */
function fromSiteTop(catalogue: Catalogue, from: string, written: string): string | undefined {
  const tops = /^\/[^.]+\/[^.]+$/.test(written) ? [...foldersAbove(from), ''] : [];
  const path = tops.map((top) => joinPath(top, written.slice(1))).find((one) => catalogue.folders().has(folderOf(one)));
  return path && relativePath(from, path);
}

/** Matches a link target that is not a path: an @handle, a template expression, a bare domain or an email address. */
const NOT_A_PATH = /^@|[{}<>$*]|^www\.|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|gov|uk)(?:\/|$)|^[^/]+@/;

/** Resolves a link in the file `from`. */
export function resolveLink(catalogue: Catalogue, from: string, url: string): LinkTarget {
  const written = pathOfUrl(url);
  const neighbour = catalogue.byPath.get(
    joinPath(folderOf(from), written.startsWith('./') ? written.slice(2) : written),
  );
  if (neighbour) return { kind: 'record', record: neighbour, exact: true };
  if (url.startsWith(LABEL_URL_PREFIX)) return byLabel(catalogue, from, url.slice(LABEL_URL_PREFIX.length));
  const page = written && linksByPage(from) ? byPage(catalogue, from, written) : undefined;
  if (isExternalUrl(url) && !page) return byNameAlone(catalogue, from, url) ?? ELSEWHERE;
  if (!written) return { kind: 'elsewhere', path: from };
  const relative = !page && linksByPage(from) ? fromSiteTop(catalogue, from, written) : undefined;
  if (relative) return resolveLink(catalogue, from, relative);

  if (written.startsWith('{')) return byNameAlone(catalogue, from, url) ?? ELSEWHERE;
  if (NOT_A_PATH.test(written)) return ELSEWHERE;
  const isRooted = written.startsWith('/');
  const asWritten = linkedPath(from, written);
  const file = spellings(asWritten).find((spelling) => catalogue.tree.files.has(spelling));
  const path = file ?? asWritten;
  const reached = file ?? page ?? onSite(catalogue, from, written);
  const record = catalogue.byPath.get(reached ?? '');
  if (record) return { kind: 'record', record, exact: true };

  if (reached && reached !== UNKNOWN_PAGE) return { kind: 'elsewhere', path: reached };
  const lacksExtension =
    linksByPage(from) && !isRooted && !/\.[a-z\d]{1,8}$|\/$/i.test(written) && !catalogue.folders().has(path);
  const extension = lacksExtension ? from.slice(from.lastIndexOf('.')) : '';
  return resolveMissingPath(catalogue, from, extension ? written + extension : url, path + extension, reached);
}
