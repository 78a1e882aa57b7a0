import { compareText, only } from '../base/collections.js';
import { cleanPath, folderOf, isWithin, joinPath, nameOf } from '../base/paths.js';
import { PARSED_EXTENSION, withEachExtension } from '../formats/registry.js';
import { parseName } from '../languages/record-name.js';
import { isExternalUrl, pagePath } from '../languages/references.js';
import type { IndexEntry } from '../record/facts.js';
import { filingFolder } from './discovery/series.js';
import type { Catalogue, DecisionRecord, ListingFile } from './model.js';

// Maps the entries of a site's navigation to records, and works out the entry for a record that has none.

/** Removes the leading number from each file and folder name, as Docusaurus does. */
const withoutNumbers = (path: string): string => path.replace(/(?<=^|\/)\d+ ?[-_.]+ ?(?=[^\d/])/g, '');

/**
 * Returns the record that a navigation entry names. A sidebar script does not say which folder its pages are in, so
 * only the end of the path is matched.
 */
export function recordInNavigation(
  catalogue: Catalogue,
  { path, facts }: ListingFile,
  url: string,
): DecisionRecord | undefined {
  const top = facts.index?.top;
  if (top !== undefined) return catalogue.byPath.get(cleanPath(`./${folderOf(path)}/${top}/${url}`));
  if (isExternalUrl(url)) return undefined;
  const page = cleanPath(`./${pagePath(url).replace(PARSED_EXTENSION, '')}`);
  const name = nameOf(page).toLowerCase();
  const named = new Set(
    [catalogue.byStem, catalogue.bySlug, catalogue.byPageName].flatMap((by) => by().get(name) ?? []),
  );
  const folder = withoutNumbers(`/${folderOf(page)}/`).replace('//', '/');
  const fitting = [...named].filter((record) => withoutNumbers(`/${folderOf(record.path)}/`).endsWith(folder));
  return only(fitting) ?? only(fitting.filter((record) => isWithin(record.path, folderOf(path))));
}

/** Builds the navigation entry for `record` in the same style as `url`, which is the entry for `neighbour`. */
function entryLike(url: string, neighbour: DecisionRecord, record: DecisionRecord): string {
  const { stem } = neighbour.name;
  const name = nameOf(pagePath(url));
  if (name === nameOf(neighbour.path) && name.startsWith(stem)) return joinPath(folderOf(url), nameOf(record.path));
  const isByStem = url.includes(stem) && neighbour.facts.pageName !== name;
  const [old, own] = isByStem
    ? [stem, record.name.stem]
    : [name, record.facts.pageName ?? withoutNumbers(record.name.stem)];
  const at = url.lastIndexOf(old);
  return url.slice(0, at) + own + url.slice(at + old.length);
}

/** An entry that a navigation lacks. */
interface WantedEntry {
  url: string;
  /**
   * The entry to insert it next to: that of the preceding record in the same folder, or else of the folder's first
   * listed record.
   */
  beside: NavigationRow;
  /** An outdated entry to replace: it has the record's number or slug, but leads to no page. */
  replaces: IndexEntry | undefined;
}

interface NavigationRow {
  entry: IndexEntry;
  record: DecisionRecord;
}

/**
 * Works out the entry to add for an omitted record. `listed` always has a record from the same folder, or this record
 * would not count as omitted.
 */
export function wantedEntry(
  catalogue: Catalogue,
  page: ListingFile,
  listed: readonly NavigationRow[],
  record: DecisionRecord,
): WantedEntry {
  const peers = listed
    .filter((one) => filingFolder(one.record) === filingFolder(record))
    .sort((a, b) => compareText(a.record.path, b.record.path));
  const beside = (peers.findLast((one) => one.record.path < record.path) ?? peers[0]) as NavigationRow;
  const url = entryLike(beside.entry.url, beside.record, record);
  const isFormerName = (entry: IndexEntry): boolean => {
    if (folderOf(entry.url) !== folderOf(url)) return false;
    const { kind, number, slug, stem } = parseName(nameOf(entry.url));
    const isAlike =
      kind !== 'bare' && ((number !== null && number === record.number) || (slug !== '' && slug === record.name.slug));
    return (
      isAlike &&
      !withEachExtension(joinPath(folderOf(record.path), stem)).some((path) => catalogue.tree.files.has(path))
    );
  };
  return { url, beside, replaces: only(page.facts.index?.entries.filter(isFormerName)) };
}
