import { unique } from '../../base/collections.js';
import { decode } from '../../base/encoding.js';
import { LIMITS } from '../../base/limits.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { documentPaths } from '../../log/file-kinds.js';
import type { DecisionRecord } from '../../log/model.js';
import { addressFinder, folderWords, isBesideLog } from '../../log/references/may-cite.js';
import { indexTest, type SafeCitations } from '../../log/references/suspects.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { outsidePaths } from './outside-files.js';

/** Maps each page to its link addresses that may lead into the logs. Reads only the pages that are not in the cache. */
function addressesByPage(run: Run, { tree, logs }: Version, pages: readonly string[]): Map<string, string[]> {
  const cache = run.repo.caches.addresses(folderWords(logs.roots));
  const { files } = tree.list();
  const addresses = new Map<string, string[]>();
  const misses: string[] = [];
  for (const path of pages) {
    const known = cache.get(files.get(path) ?? '');
    if (!known) misses.push(path);
    else if (known.length) addresses.set(path, known);
  }
  const addressesIn = addressFinder(logs.roots);
  for (const { path, content, id } of tree.read(outsidePaths(run, logs, misses), LIMITS.sourceBytes)) {
    const found = addressesIn((Buffer.isBuffer(content) && decode(content)?.text) || '');
    // Copy the strings, since a substring would keep the page's whole text in memory.
    const copy = structuredClone(unique(found.map(({ written }) => written)));
    if (copy.length) addresses.set(path, copy);
    if (id) cache.set(id, copy);
  }
  cache.save(() => new Set(pages.map((path) => cache.get(files.get(path) ?? ''))));
  return addresses;
}

/** The pages that may be an index of the logs, or link to a heading of one of these records. */
export function pagesRelyingOn(
  run: Run,
  now: Version,
  records: readonly DecisionRecord[],
  sound: SafeCitations,
): string[] {
  const { byPath, roots } = now.logs;
  const pages = [...documentPaths(now.tree.list())].filter((path) => !byPath.has(path) && PARSED_EXTENSION.test(path));
  const stems = records.map(({ name }) => name.stem);
  // A name with special characters can be escaped in several ways, so any address may then match it.
  const hasSpecialCharacters = stems.some((stem) => /[^\w.-]/.test(stem));
  const leadsToHeading = (address: string): boolean =>
    address.includes('#') && stems.some((stem) => address.includes(stem));
  const mayBeIndex = indexTest(sound);
  const relying = [...addressesByPage(run, now, pages)].filter(
    ([path, addresses]) => hasSpecialCharacters || mayBeIndex(path, addresses) || addresses.some(leadsToHeading),
  );
  return [...relying.map(([path]) => path), ...pages.filter((path) => isBesideLog(roots, path))];
}
