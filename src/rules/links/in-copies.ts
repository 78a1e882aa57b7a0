import { memoize } from '../../base/collections.js';
import { nameAtPath } from '../../languages/record-name.js';
import { twinsAmong } from '../../log/discovery/mirrors.js';
import type { LogSet } from '../../log/model.js';
import { resolveLink } from '../../log/references/links.js';
import type { EarlierVersion } from '../rule.js';
import type { LinkFault, LinkingPage } from './faults.js';

// When a log is copied to another folder, its relative links can break. Fixing them in the copy is pointless, because
// the next copy would overwrite the fix.

function worksIn(logs: LogSet, path: string, url: string): boolean {
  const { links = [], images = [] } = logs.read.get(path)?.facts ?? {};
  return [...links, ...images].some((link) => link.url === url) && resolveLink(logs, path, url).kind !== 'broken';
}

/**
 * Returns a function that marks a link fault as uncertain if the same link works in another copy (a twin) of the page.
 */
export function mirroredLinkDowngrader(
  logs: LogSet,
): (from: LinkingPage, url: string, fault: LinkFault | undefined) => LinkFault | undefined {
  // Include the files that discovery skipped as copies, because they may really be the originals.
  const setAside = [...logs.copies].map((path) => ({
    path,
    name: nameAtPath(path),
    facts: logs.read.get(path)?.facts ?? {},
  }));
  const twinsIn = memoize((root: string | undefined) =>
    twinsAmong(
      logs.records.filter(({ log }) => log.root === root),
      [...logs.records.filter(({ log }) => log.root !== root), ...setAside],
    ),
  );
  const twinsOf = (page: LinkingPage): readonly LinkingPage[] => {
    if ('log' in page) return twinsIn(page.log.root).get(page) ?? [];
    const [twins] = twinsIn(logs.indexPages.find(({ path }) => path === page.path)?.root).values();
    return logs.indexPages.filter(({ root }) => twins?.some(({ path }) => logs.byPath.get(path)?.log.root === root));
  };
  return (from, url, fault) => {
    if (!fault || logs.roots.length + setAside.length < 2 || worksIn(logs, from.path, url)) return fault;
    const twin = twinsOf(from).find(({ path }) => worksIn(logs, path, url));
    if (!twin) return fault;
    return {
      ...fault,
      restsOn: { guess: `it may be a copy of ${twin.path}, where the link works` },
      // Blame the change only if the link worked here before. This page may then be the original, and the twin an
      // outdated copy.
      wasIn: (earlier: EarlierVersion) => !worksIn(earlier.logs, earlier.pathBefore(from.path), url),
    };
  };
}
