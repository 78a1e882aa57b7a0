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
import { BY_LABEL } from '../../formats/inline.js';
import { linksByPage, READ_FORMAT, withEachExtension } from '../../formats/registry.js';
import { nameAtPath, parseName } from '../../languages/record-name.js';
import { isExternalUrl, isSiteAddress, pagePath, pathOfUrl } from '../../languages/references.js';
import { isInLogFolder } from '../discovery/folders.js';
import type { Catalogue, DecisionLog, DecisionRecord } from '../model.js';
import { isForUnknownSite, onSite, recordFileAt, UNKNOWN_PAGE } from '../sites.js';

export type LinkTarget =
  /** `exact` is false when only a name matched, on another host. A dead link names the record, and would not open it. */
  | { kind: 'record'; record: DecisionRecord; exact: boolean; isDead?: boolean }
  /** Another file, or a place that cannot be checked. */
  | { kind: 'elsewhere'; path?: string }
  | { kind: 'broken'; path: string; log: DecisionLog | undefined; likely: DecisionRecord | undefined; sure: boolean };

export type BrokenLink = Extract<LinkTarget, { kind: 'broken' }>;

const ELSEWHERE: LinkTarget = { kind: 'elsewhere' };

/** An accent may be composed with its letter, or follow it. */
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
  // A site may drop the number from an address, or take the one that the record asks for.
  const name = nameOf(page).toLowerCase();
  const bySiteName = isSiteAddress(url)
    ? (catalogue.byPageName().get(name) ?? catalogue.bySlug().get(name))
    : undefined;
  const guess = nearestOf(others(bySiteName), from);
  return guess && { kind: 'record', record: guess, exact: false };
}

/** Under a symbolic link or a submodule. */
export function isBehindOpaque({ tree }: Catalogue, path: string): boolean {
  return tree.opaque.size > 0 && foldersAbove(path).some((folder) => tree.opaque.has(folder));
}

/** `written` is the path as the link gives it, and `path` where that leads. */
function brokenLink(catalogue: Catalogue, from: string, written: string, path: string): BrokenLink {
  const name = nameAtPath(path);
  const isRecordName = name.kind !== 'bare' && READ_FORMAT.test(path);
  const logs = catalogue.logs.filter((candidate) =>
    candidate.folder ? isWithin(path, candidate.folder) : !path.includes('/'),
  );
  const holder = logs.findLast((candidate) => candidate.series === name.series);
  // PEP 0 is the index, which is generated when the site is built.
  if (holder?.proposals && name.number === 0 && !name.slug)
    return { kind: 'broken', path, log: undefined, likely: undefined, sure: false };
  // A plan or a spec elsewhere may have the very name of the record that it belongs to.
  const couldBeRecord = READ_FORMAT.test(path) && (logs.length > 0 || isInLogFolder(path));
  const others = couldBeRecord ? namesakes(catalogue, path).filter((record) => record.path !== from) : [];
  // Only the number of `../` is wrong.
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
  // A number may have passed to another record, and another log may have, or have had, a record of the same name.
  const isSameLog =
    sameFolders !== undefined ||
    holder?.root === log.root ||
    (!holder && !tail.includes('/', 1) && others.length === 1);
  if (sameName) return { kind: 'broken', path, log, likely: sameName, sure: name.slug !== '' && isSameLog };
  const withSlug = name.slug ? catalogue.bySlug().get(name.slug.toLowerCase()) : [];
  const sameNumber = only(log.byNumber.get(name.number ?? -1)?.filter((record) => record.name.suffix === name.suffix));
  // A successor often has the slug of the record that links to it.
  const sameSlug = only(withSlug?.filter((record) => record.log === log && !(sameNumber && record.path === from)));
  const sure = sameSlug !== undefined && (!sameNumber || sameSlug === sameNumber);
  // The number and the start of the slug say more than the slug alone.
  const isCutShort = sameNumber?.path !== from && sameNumber?.name.slug.startsWith(name.slug);
  return { kind: 'broken', path, log, likely: isCutShort ? sameNumber : (sameSlug ?? sameNumber), sure };
}

/** A link that leads to no file, which is `path` as it stands. `page` is what a known site makes of it. */
function unreached(
  catalogue: Catalogue,
  from: string,
  url: string,
  path: string,
  page: string | undefined,
): LinkTarget {
  const written = pathOfUrl(url);
  const isRooted = written.startsWith('/');
  // A site generator, and not the repository, gives meaning to a rooted link or to one with no extension.
  const isForSite = isRooted || !/\.(?!html?$)[a-z\d]{1,8}$/i.test(written);
  const named = isForSite ? byNameAlone(catalogue, from, url) : undefined;
  const mayWork = page === UNKNOWN_PAGE || catalogue.folders().has(path);
  if (named) return mayWork || isRooted || isForUnknownSite(catalogue, written) ? named : { ...named, isDead: true };
  if (mayWork || leavesRoot(path) || isBehindOpaque(catalogue, path)) return ELSEWHERE;
  const asked = isForSite ? recordFileAt(catalogue, from, written) : undefined;
  if (asked && !catalogue.tree.files.has(asked)) return brokenLink(catalogue, from, written, asked);
  const isOutOfSight = isRooted && (!catalogue.folders().has(folderOf(path)) || !path.includes('/'));
  const files = isForSite && !isRooted ? withEachExtension(pagePath(path)) : [];
  if (isOutOfSight || files.some((file) => catalogue.tree.files.has(file))) return ELSEWHERE;
  const broken = brokenLink(catalogue, from, written, path);
  // A name that is not UTF-8 cannot be compared.
  return broken.likely && hasLostBytes(broken.likely.path)
    ? { kind: 'record', record: broken.likely, exact: false }
    : broken;
}

/** A label that no record gives itself may be any page's, so such a link is never broken. */
function byLabel(catalogue: Catalogue, from: string, label: string): LinkTarget {
  const labelled = nearestOf(catalogue.byPageName().get(label), from);
  const { number, slug } = parseName(label);
  const holders = number === null || slug ? [] : catalogue.byPath.get(from)?.log.byNumber.get(number);
  const record = labelled ?? nearestOf(catalogue.byStem().get(label), from) ?? only(holders);
  return record ? { kind: 'record', record, exact: record === labelled } : ELSEWHERE;
}

/** Sphinx and Antora name a page with or without its extension, and from a folder above that only their config gives. */
function byPage(catalogue: Catalogue, from: string, written: string): string | undefined {
  const { files } = catalogue.tree;
  const [, module, name = ''] = /^(?:(?:[\w-]*:)?([\w-]*):(?!\/)|\/)?(.*)/s.exec(written) ?? [];
  const [, modules, own] = /^((?:.*\/)?modules)\/([^/]+)\//.exec(from) ?? [];
  const pages = `${module || own}/pages`;
  const above = written.startsWith('.') ? [] : [...(modules ? [`${modules}/${pages}`] : []), ...foldersAbove(from), ''];
  const found = [folderOf(from), ...above]
    .map((base) => cleanPath(joinPath(base, name)))
    .flatMap((page) => [page, ...withEachExtension(page)])
    .find((path) => files.has(path));
  if (found || !modules) return found;
  // One component may be kept in several folders, and a page may keep its old names.
  const namesake = catalogue.fileNamed(nameOf(name));
  if (namesake?.endsWith(`modules/${pages}/${name}`)) return namesake;
  return catalogue.byAlias().get(nameOf(name))?.[0]?.path;
}

/** A page that is named from the top of its site, as a path from the file. The top is a folder above it that has the rest. */
function fromSiteTop(catalogue: Catalogue, from: string, written: string): string | undefined {
  const tops = /^\/[^.]+\/[^.]+$/.test(written) ? [...foldersAbove(from), ''] : [];
  const path = tops.map((top) => joinPath(top, written.slice(1))).find((one) => catalogue.folders().has(folderOf(one)));
  return path && relativePath(from, path);
}

/** Where a link in the file `from` leads. */
export function resolveLink(catalogue: Catalogue, from: string, url: string): LinkTarget {
  const written = pathOfUrl(url);
  const neighbour = catalogue.byPath.get(
    joinPath(folderOf(from), written.startsWith('./') ? written.slice(2) : written),
  );
  if (neighbour) return { kind: 'record', record: neighbour, exact: true };
  if (url.startsWith(BY_LABEL)) return byLabel(catalogue, from, url.slice(BY_LABEL.length));
  const page = written && linksByPage(from) ? byPage(catalogue, from, written) : undefined;
  if (isExternalUrl(url) && !page) return byNameAlone(catalogue, from, url) ?? ELSEWHERE;
  if (!written) return { kind: 'elsewhere', path: from };
  const relative = !page && linksByPage(from) ? fromSiteTop(catalogue, from, written) : undefined;
  if (relative) return resolveLink(catalogue, from, relative);

  if (written.startsWith('{')) return byNameAlone(catalogue, from, url) ?? ELSEWHERE;
  // Handles, bare domains and template expressions are not paths.
  if (/^@|[{}<>$*]|^www\.|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|gov|uk)(?:\/|$)|^[^/]+@/.test(written))
    return ELSEWHERE;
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
  return unreached(catalogue, from, extension ? written + extension : url, path + extension, reached);
}
