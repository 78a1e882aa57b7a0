import { unique, uniqueBy } from '../../base/collections.js';
import { fixedPart } from '../../base/globs.js';
import { isWithin, linkedPath } from '../../base/paths.js';
import { inForceFor, patternsInForce } from '../../log/in-force.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { PathFinder, readingsOf } from '../../log/named-paths.js';
import type { ShownRecord } from '../../report/answers.js';

// The places in the repository that a record points to.

/** A folder or file that a record names or links. */
interface Mark {
  record: DecisionRecord;
  path: string;
  reason: string;
  /** It stands in the Decision, or in a field of files or checks. */
  isCentral?: boolean | undefined;
}

export function marksOf(
  { byPath, tree }: LogSet,
  finder: PathFinder,
  record: DecisionRecord,
  isWanted = (_written: string): boolean => true,
): Mark[] {
  const { names = [], linkedPaths = [], scope = [] } = record.facts;
  const scoped = new Set(scope.map((glob) => fixedPart(glob)));
  const named = names
    .filter(
      ({ path, isPassing, isToRead }) => isWanted(path) && !isPassing && !isToRead && !scoped.has(fixedPart(path)),
    )
    .flatMap((name) => {
      const path = finder.find({ record, name }) ?? readingsOf(record.path, name.path)[0] ?? '';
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
  // A top folder in passing, as in "under `src/`", governs nothing.
  return [...named, ...linked].filter(({ isCentral, isTopFolder }) => isCentral || !isTopFolder);
}

const MOST_FILES_GOVERNED = 20;
const MOST_MAIN_PLACES = 3;

function isMainPlace({ isCentral, record }: Mark): boolean {
  const { names = [], linkedPaths = [] } = record.facts;
  const central = [...names, ...linkedPaths].filter((one) => one.isCentral).map(({ path }) => path);
  return Boolean(isCentral) && unique(central).length <= MOST_MAIN_PLACES;
}

/**
 * Those of the marks on a folder that hold for each file in it. Many records name a large folder, such as `src/`, only
 * to say where the code is. So a large one counts only if a single record names it, in a Decision that names little else.
 */
export function marksOnFiles(logs: LogSet, folder: string, marks: readonly Mark[]): readonly Mark[] {
  const namers = unique(marks.flatMap(({ record }) => inForceFor(logs, record)));
  if (!namers.length || (namers.length === 1 && marks.some(isMainPlace))) return marks;
  let files = 0;
  for (const path of logs.tree.files.keys()) if (isWithin(path, folder) && ++files > MOST_FILES_GOVERNED) return [];
  return marks;
}

/** The globs of a record, and the files and folders of this tree that it names or links. */
export function governedBy(
  logs: LogSet,
  record: DecisionRecord,
  finder = new PathFinder(logs.tree.files),
): ShownRecord['governs'] {
  const { scope = [] } = record.facts;
  const marks = marksOf(logs, finder, record).filter(({ path }) => finder.has(path) && !isOfLog(logs, path));
  const places = [
    ...scope.map((path) => ({ path, how: 'scope' as const })),
    ...patternsInForce(logs, record).flatMap(({ globs }) => globs.map((path) => ({ path, how: 'enforced' as const }))),
    ...marks.map(({ path }) => ({ path, how: 'named' as const })),
  ];
  return uniqueBy(places, ({ path, how }) => `${how} ${path}`);
}

export function isOfLog({ byPath, indexPages, templates, logs }: LogSet, path: string): boolean {
  return (
    byPath.has(path) ||
    templates.includes(path) ||
    indexPages.some((page) => page.path === path) ||
    logs.some(({ folder }) => folder === path)
  );
}
