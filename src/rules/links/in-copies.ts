import { memoize } from '../../base/collections.js';
import { nameAtPath } from '../../languages/record-name.js';
import { twinsAmong } from '../../log/discovery/mirrors.js';
import type { LogSet } from '../../log/model.js';
import { resolveLink } from '../../log/references/links.js';
import type { EarlierVersion } from '../rule.js';
import type { Fault, Page } from './faults.js';

// A link that was written for one folder leads nowhere from a copy of the log in another. An edit would not outlast the next copying.

function worksIn(logs: LogSet, path: string, url: string): boolean {
  const { links = [], images = [] } = logs.read.get(path)?.facts ?? {};
  return [...links, ...images].some((link) => link.url === url) && resolveLink(logs, path, url).kind !== 'broken';
}

/** Gives a function that puts a fault in doubt where a twin of the page has the same link, and it works there. */
export function copyExcuser(logs: LogSet): (from: Page, url: string, fault: Fault | undefined) => Fault | undefined {
  // What discovery took for the copy may be the original.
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
  const twinsOf = (page: Page): readonly Page[] => {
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
      // If the link worked here before, this may be the original, and the twin a copy that is out of date.
      wasIn: (earlier: EarlierVersion) => !worksIn(earlier.logs, earlier.pathBefore(from.path), url),
    };
  };
}
