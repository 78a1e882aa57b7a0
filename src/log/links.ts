import { only } from '../base/collections.js';
import { cleanPath, folderOf, isWithin, joinPath, leavesRoot } from '../base/paths.js';
import { READ_FORMAT, withEachExtension } from '../formats/registry.js';
import { nameAtPath } from '../languages/record-name.js';
import { isExternalUrl, pagePath, pathOfUrl } from '../languages/references.js';
import { isInLogFolder } from './folders.js';
import type { Catalogue, DecisionLog, DecisionRecord } from './model.js';

export type LinkTarget =
  /** `exact` is false when only the file's name matched, as in a link written for a site or another host. */
  | { kind: 'record'; record: DecisionRecord; exact: boolean }
  /** Another file, or a place that cannot be checked. */
  | { kind: 'elsewhere' }
  | { kind: 'broken'; path: string; log: DecisionLog | undefined; likely: DecisionRecord | undefined; sure: boolean };

const ELSEWHERE: LinkTarget = { kind: 'elsewhere' };

function namesakes(catalogue: Catalogue, path: string): DecisionRecord[] {
  return catalogue.byStem().get(nameAtPath(path).stem.toLowerCase()) ?? [];
}

function nearestOf(records: readonly DecisionRecord[] | undefined, path: string): DecisionRecord | undefined {
  return only(records) ?? only(records?.filter((record) => isWithin(path, record.log.folder)));
}

function byNameAlone(catalogue: Catalogue, from: string, url: string): LinkTarget {
  const page = pagePath(url);
  const records = namesakes(catalogue, page).filter((record) => record.path !== from);
  const exact = records.find((record) => pathOfUrl(url).endsWith(`/${record.path}`));
  const record = exact ?? nearestOf(records, from);
  return record ? { kind: 'record', record, exact: exact !== undefined || !isExternalUrl(url) } : ELSEWHERE;
}

function isBehindOpaque({ tree }: Catalogue, path: string): boolean {
  for (let folder = folderOf(path); folder && tree.opaque.size; folder = folderOf(folder))
    if (tree.opaque.has(folder)) return true;
  return false;
}

function hasSiteConfig({ tree }: Catalogue, docsFolder: string): boolean {
  return ['js', 'ts', 'mjs'].some((type) =>
    tree.files.has(`${docsFolder.slice(0, -'docs/'.length)}docusaurus.config.${type}`),
  );
}

function brokenLink(catalogue: Catalogue, from: string, path: string): LinkTarget {
  const name = nameAtPath(path);
  const isRecordName = name.kind !== 'bare' && READ_FORMAT.test(path);
  const logs = catalogue.logs.filter((candidate) =>
    candidate.folder ? isWithin(path, candidate.folder) : !path.includes('/'),
  );
  const holder = logs.findLast((candidate) => candidate.series === name.series);
  // A plan or a spec elsewhere may have the very name of the record that it belongs to.
  const couldBeRecord = READ_FORMAT.test(path) && (logs.length > 0 || isInLogFolder(path));
  const others = couldBeRecord ? namesakes(catalogue, path).filter((record) => record.path !== from) : [];
  const sameName = nearestOf(others, path) ?? nearestOf(others, from);
  const log = sameName?.log ?? (isRecordName ? holder : undefined);
  if (!log || sameName) return { kind: 'broken', path, log, likely: sameName, sure: true };
  const withSlug = name.slug ? catalogue.bySlug().get(name.slug.toLowerCase()) : [];
  const sameSlug = only(withSlug?.filter((record) => record.log === log));
  const sameNumber = only(log.byNumber.get(name.number ?? -1)?.filter((record) => record.name.suffix === name.suffix));
  const sure = !sameSlug || !sameNumber || sameSlug === sameNumber;
  return { kind: 'broken', path, log, likely: sameSlug ?? sameNumber, sure };
}

/** Where a link in the file `from` leads. */
export function resolveLink(catalogue: Catalogue, from: string, url: string): LinkTarget {
  const [folder, written] = [folderOf(from), pathOfUrl(url)];
  const neighbour = catalogue.byPath.get(joinPath(folder, written.startsWith('./') ? written.slice(2) : written));
  if (neighbour) return { kind: 'record', record: neighbour, exact: true };
  if (isExternalUrl(url)) return byNameAlone(catalogue, from, url);

  // Handles, bare domains and template expressions are not paths.
  if (
    !written ||
    /^@|[{}<>$*]|^www\.|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|gov|uk)(?:\/|$)|^[^/]+@/.test(written)
  )
    return ELSEWHERE;
  const isRooted = written.startsWith('/');
  const asWritten = cleanPath(isRooted ? written.slice(1) : joinPath(folder, written));
  const spellings = [asWritten, asWritten.normalize('NFC'), asWritten.normalize('NFD')];
  const path = spellings.find((spelling) => catalogue.tree.files.has(spelling)) ?? asWritten;
  const record = catalogue.byPath.get(path);
  if (record) return { kind: 'record', record, exact: true };
  if (catalogue.tree.files.has(path) || leavesRoot(path) || isBehindOpaque(catalogue, path)) return ELSEWHERE;

  // A site generator, and not the repository, gives meaning to a rooted link or to one with no extension.
  const isForSite = isRooted || !/\.(?!html?$)[a-z\d]{1,8}$/i.test(written);
  const onSite = isForSite ? byNameAlone(catalogue, from, url) : ELSEWHERE;
  if (onSite.kind === 'record' || catalogue.folders().has(path)) return onSite;
  const isOutOfSight = isRooted && (!catalogue.folders().has(folderOf(path)) || !path.includes('/'));
  const pages = isForSite && !isRooted ? withEachExtension(pagePath(path)) : [];
  if (isOutOfSight || pages.some((page) => catalogue.tree.files.has(page))) return ELSEWHERE;
  // Docusaurus also reads a path from the top of its docs folder.
  const fromDocs = /^(?:.*?\/)?docs\//.exec(from)?.[0];
  const onDocsSite = fromDocs && catalogue.byPath.get(fromDocs + written);
  const broken = brokenLink(catalogue, from, path);
  return onDocsSite && hasSiteConfig(catalogue, fromDocs)
    ? { kind: 'record', record: onDocsSite, exact: true }
    : broken;
}
