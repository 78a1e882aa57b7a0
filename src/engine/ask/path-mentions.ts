import { unique, uniqueBy } from '../../base/collections.js';
import { fixedPart } from '../../base/globs.js';
import { isWithin, linkedPath } from '../../base/paths.js';
import { inForceFor, patternsInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { PathFinder, possiblePathsOf } from '../../log/named-paths.js';
import type { ShownRecord } from '../../report/answers.js';

// Finds the files and folders that a record names or links to.

/** A folder or file that a record names or links. */
interface GoverningMention {
  record: DecisionRecord;
  path: string;
  reason: string;
  /** True if the path appears in the Decision section, or in a field that lists files or checks. */
  isCentral?: boolean | undefined;
}

export function pathMentionsOf(
  { byPath, tree }: LogSet,
  finder: PathFinder,
  record: DecisionRecord,
  isWanted = (_written: string): boolean => true,
): GoverningMention[] {
  const { names = [], linkedPaths = [], scope = [] } = record.facts;
  const scoped = new Set(scope.map((glob) => fixedPart(glob)));
  const named = names
    .filter(
      ({ path, isPassing, isToRead }) => isWanted(path) && !isPassing && !isToRead && !scoped.has(fixedPart(path)),
    )
    .flatMap((name) => {
      const path = finder.find({ record, name }) ?? possiblePathsOf(record.path, name.path)[0] ?? '';
      const isTopFolder = !path.includes('/') && name.path.includes('/');
      return { record, path, reason: `names ${name.path}`, isCentral: name.isCentral, isTopFolder };
    });
  const linked = linkedPaths
    .filter(({ path }) => isWanted(path))
    .flatMap(({ path: written, isCentral }) => {
      const path = linkedPath(record.path, written);
      if (!path || byPath.has(path)) return [];
      const isTopFolder = !path.includes('/') && finder.has(path) && !tree.files.has(path);
      return { record, path, reason: `links to ${path}`, isCentral, isTopFolder };
    });
  // A top-level folder that is only mentioned in passing, as in "under `src/`", governs nothing.
  return [...named, ...linked].filter(({ isCentral, isTopFolder }) => isCentral || !isTopFolder);
}

const MOST_FILES_GOVERNED = 20;
const MOST_MAIN_PLACES = 3;

function isMainPlace({ isCentral, record }: GoverningMention): boolean {
  const { names = [], linkedPaths = [] } = record.facts;
  const central = [...names, ...linkedPaths].filter((one) => one.isCentral).map(({ path }) => path);
  return Boolean(isCentral) && unique(central).length <= MOST_MAIN_PLACES;
}

/**
 * Returns the mentions of a folder if they apply to each file in it, or else none. Many records name a large folder,
 * such as `src/`, only to say where the code is. So a large folder counts only if a single record names it, in a
 * Decision that names few other paths.
 */
export function mentionsCoveringFiles(
  logs: LogSet,
  folder: string,
  mentions: readonly GoverningMention[],
): readonly GoverningMention[] {
  const namers = unique(mentions.flatMap(({ record }) => inForceFor(logs, record)));
  if (!namers.length || (namers.length === 1 && mentions.some(isMainPlace))) return mentions;
  let files = 0;
  for (const path of logs.tree.files.keys()) if (isWithin(path, folder) && ++files > MOST_FILES_GOVERNED) return [];
  return mentions;
}

/** Lists what a record governs: its globs, and the existing files and folders that it names or links to. */
export function governedBy(
  logs: LogSet,
  record: DecisionRecord,
  finder = new PathFinder(logs.tree.files),
): ShownRecord['governs'] {
  const { scope = [] } = record.facts;
  const mentions = pathMentionsOf(logs, finder, record).filter(
    ({ path }) => finder.has(path) && !isPartOfLog(logs, path),
  );
  const places = [
    ...scope.map((path) => ({ path, how: 'scope' as const })),
    ...patternsInForce(logs, record).flatMap(({ globs }) => globs.map((path) => ({ path, how: 'enforced' as const }))),
    ...mentions.map(({ path }) => ({ path, how: 'named' as const })),
  ];
  return uniqueBy(places, ({ path, how }) => `${how} ${path}`);
}

/** True if the path is a record, a template, an index page or the folder of a log. */
export function isPartOfLog({ byPath, indexPages, templates, logs }: LogSet, path: string): boolean {
  return (
    byPath.has(path) ||
    templates.includes(path) ||
    indexPages.some((page) => page.path === path) ||
    logs.some(({ folder }) => folder === path)
  );
}
