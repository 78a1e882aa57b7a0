import { addTo, groupBy, memoize, mostCommon, once, only, unique } from '../../base/collections.js';
import { folderOf, foldersAbove, isWithin, nameOf } from '../../base/paths.js';
import { difference } from '../../log/difference.js';
import { PathFinder } from '../../log/named-paths.js';
import type { Arrival, History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import type { Move } from '../../rules/drift.js';
import type { Version } from '../read/versions.js';
import type { Lineage } from './lineage.js';

const MOST_MOVES = 10;

/** A commit or a change in which files went. */
interface Step {
  renames(): ReadonlyMap<string, Move>;
  /** Whether this file or folder was there before the step. */
  had(path: string): boolean;
  /** Whether a later step deleted the file, so that one there now may be another. */
  isUndone(path: string): boolean;
}

/** Where a file went, or most of a folder's files. `held` are the files that were there. */
function destination(path: string, held: readonly string[], step: Step): Move | undefined {
  const renames = step.renames();
  const folders = held.flatMap((file) => {
    const [to, rest] = [renames.get(file)?.to, file.slice(path.length)];
    return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : [];
  });
  const to = mostCommon(folders);
  if (to === undefined || folders.filter((folder) => folder === to).length * 2 <= held.length) return undefined;
  const isProven = held.some((file) => renames.get(file)?.isSure);
  if (renames.has(path)) return { to, isSure: isProven && !step.isUndone(to) };
  // A folder that was split, or merged into another, has no name that covers just its files.
  return {
    to,
    isSure: isProven && held.every((file) => isWithin(renames.get(file)?.to ?? `${to}/`, to)) && !step.had(to),
  };
}

/** The files that a tree no longer has, and where they went. */
export interface Departures {
  /** Finds a name among the files that are gone. */
  finder: PathFinder;
  /** The same among those that the tree has. */
  present: PathFinder;
  /** Those that went last come first. */
  files: readonly string[];
  moveOf(path: string): Move | undefined;
  /** Whether `other` was in the repository just before `path` went. */
  wasThereBefore(path: string, other: string): boolean;
}

/** `steps` are newest first. `arrived` are the files that came while they went. */
function departuresIn(steps: ReadonlyMap<string, Step>, present: PathFinder, arrived: () => string[]): Departures {
  const arrivals = once(() => groupBy(arrived(), nameOf));
  const within = once(() => {
    const files = new Map<string, string[]>();
    for (const file of steps.keys()) for (const folder of foldersAbove(file)) addTo(files, folder, file);
    return files;
  });
  const filesAt = (path: string): string[] => (steps.has(path) ? [path] : (within().get(path) ?? []));
  const stepOf = (path: string): Step | undefined => steps.get(filesAt(path)[0] ?? '');
  const next = (path: string): Move | undefined => {
    const step = stepOf(path);
    const held = filesAt(path).filter((file) => steps.get(file) === step);
    return step && destination(path, held, step);
  };
  const moveOf = memoize((path: string): Move | undefined => {
    let isSure = true;
    for (let count = 0, move = next(path); move && count < MOST_MOVES; count++, move = next(move.to)) {
      isSure &&= move.isSure;
      if (present.has(move.to)) return { to: move.to, isSure };
    }
    const namesake = steps.has(path) ? only(arrivals().get(nameOf(path))) : undefined;
    return namesake === undefined ? undefined : { to: namesake, isSure: false };
  });
  const wasThereBefore = (path: string, other: string): boolean => stepOf(path)?.had(other) ?? false;
  return { finder: new PathFinder(steps), present, files: [...steps.keys()], moveOf, wasThereBefore };
}

/** What a tree is compared with. */
interface Past {
  base: Tree | undefined;
  /** Where the base's logs were read, they say what became of a record, and git only whether that is proven. */
  traced?: Version & Lineage;
  /** The commits whose whole history counts too. */
  tips?: readonly string[];
}

export function departuresOf(history: History | undefined, now: Tree, { base, traced, tips }: Past): Departures {
  const present = new PathFinder(now.list().files);
  const earlier = base?.list() ?? now.list();
  const { gone, written } = base ? difference(now.list(), earlier) : { gone: [], written: [] };
  const before = once(() => new PathFinder(earlier.files));
  const renames = once(() => {
    const seen = new Map(base?.commit ? history?.renames(base.commit, now) : []);
    for (const record of gone.flatMap((path) => traced?.logs.byPath.get(path) ?? [])) {
      const to = traced?.pathNow(record);
      if (to === undefined) seen.delete(record.path);
      else if (to !== seen.get(record.path)?.to) seen.set(record.path, { to, isSure: false });
    }
    return seen;
  });
  const sinceBase: Step = { renames, had: (path) => before().has(path), isUndone: () => false };
  const steps = new Map(gone.map((path) => [path, sinceBase]));

  const deletions = (tips && history?.deletions(tips)) || new Map<string, string>();
  const ages = new Map(unique(deletions.values()).map((commit, age) => [commit, age]));
  const ageOf = (commit = ''): number => ages.get(commit) ?? ages.size;
  const stepAt = memoize(
    (commit: string): Step => ({
      renames: once(() => history?.renames(commit) ?? new Map()),
      had: (path) => Boolean(history?.pathsAt(`${commit}^`, [path]).length),
      isUndone: (path) => present.has(path) && ageOf(deletions.get(path)) < ageOf(commit),
    }),
  );
  for (const [path, commit] of deletions) if (!steps.has(path) && !present.has(path)) steps.set(path, stepAt(commit));
  return departuresIn(steps, present, () => written.filter((path) => !earlier.files.has(path)));
}

/** All that the history of these commits has had, and what has gone since the first of them. */
export function departuresEver(history: History | undefined, tips: readonly string[], now: Tree): Departures {
  return departuresOf(history, now, { base: tips[0] ? history?.tree(tips[0]) : undefined, tips });
}

/** The day on which each path's file was first committed, going through its arrivals from the oldest. */
function firstDays(arrivals: readonly Arrival[]): Map<string, string> {
  const days = new Map<string, string>();
  const vacated = new Set<string>();
  for (const { path, day, from } of arrivals) {
    // A file that is restored keeps its day. One that takes the name of a file which moved away is another.
    const earlier = vacated.delete(path) ? undefined : days.get(path);
    const [first] = [from && days.get(from), earlier, day].filter(Boolean).sort();
    if (first) days.set(path, first);
    if (from) vacated.add(from);
  }
  return days;
}

/** The day that each document in these folders was first committed, under any name and in any folder. */
export function daysAdded(
  history: History | undefined,
  tips: readonly string[],
  folders: readonly string[],
  now: Tree,
): Map<string, string> {
  const places = [...folders];
  for (let count = 0; ; count++) {
    const arrivals = history?.arrivals(tips, places, now) ?? [];
    const outside = arrivals.flatMap(({ from }) =>
      !from || places.some((place) => isWithin(from, place)) ? [] : from,
    );
    if (!outside.length || count === MOST_MOVES) return firstDays(arrivals);
    // The root would bring in every document of the repository.
    places.push(...unique(outside.map((path) => folderOf(path) || path)));
  }
}
