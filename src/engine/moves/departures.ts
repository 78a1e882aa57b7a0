import { addTo, groupBy, memoize, mostCommon, once, only, unique } from '../../base/collections.js';
import { folderOf, foldersAbove, isWithin, nameOf } from '../../base/paths.js';
import { difference } from '../../log/difference.js';
import { PathFinder } from '../../log/named-paths.js';
import type { Arrival, History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import type { MoveDestination } from '../../rules/drift.js';
import type { Version } from '../read/versions.js';
import type { Lineage } from './lineage.js';

/** The most successive moves of one path that are followed. */
const MOST_MOVES = 10;

/** A commit, or an uncommitted change, that deleted or moved files. */
interface RemovalStep {
  renames(): ReadonlyMap<string, MoveDestination>;
  /** True if this file or folder existed before the step. */
  had(path: string): boolean;
  /** True if a later step deleted the file, so the file now at that path may be a different one. */
  isUndone(path: string): boolean;
}

/** Where a file moved to or, for a folder, where most of its files moved to. `filesBefore` were at `path`. */
function destination(path: string, filesBefore: readonly string[], step: RemovalStep): MoveDestination | undefined {
  const renames = step.renames();
  const folders = filesBefore.flatMap((file) => {
    const [to, rest] = [renames.get(file)?.to, file.slice(path.length)];
    return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : [];
  });
  const to = mostCommon(folders);
  if (to === undefined || folders.filter((folder) => folder === to).length * 2 <= filesBefore.length) return undefined;
  const isProven = filesBefore.some((file) => renames.get(file)?.isSure);
  if (renames.has(path)) return { to, isSure: isProven && !step.isUndone(to) };
  // A folder's move is uncertain if it was split or merged into another, since no new path covers exactly its files.
  return {
    to,
    isSure: isProven && filesBefore.every((file) => isWithin(renames.get(file)?.to ?? `${to}/`, to)) && !step.had(to),
  };
}

/** The files that a tree no longer has, and where they went. */
export interface Departures {
  /** Looks up a path among the files that are gone. */
  finder: PathFinder;
  /** Looks up a path among the files that the tree still has. */
  present: PathFinder;
  /** The files that are gone, most recently removed first. */
  files: readonly string[];
  moveOf(path: string): MoveDestination | undefined;
  /** True if `other` was in the repository just before `path` was removed. */
  wasThereBefore(path: string, other: string): boolean;
}

/**
 * `steps` maps each removed file to the step that removed it, newest first. `arrived` lists the
 * files added since the base.
 */
function departuresIn(
  steps: ReadonlyMap<string, RemovalStep>,
  present: PathFinder,
  arrived: () => string[],
): Departures {
  const arrivals = once(() => groupBy(arrived(), nameOf));
  const within = once(() => {
    const files = new Map<string, string[]>();
    for (const file of steps.keys()) for (const folder of foldersAbove(file)) addTo(files, folder, file);
    return files;
  });
  const filesAt = (path: string): string[] => (steps.has(path) ? [path] : (within().get(path) ?? []));
  const stepOf = (path: string): RemovalStep | undefined => steps.get(filesAt(path)[0] ?? '');
  const next = (path: string): MoveDestination | undefined => {
    const step = stepOf(path);
    const filesBefore = filesAt(path).filter((file) => steps.get(file) === step);
    return step && destination(path, filesBefore, step);
  };
  const moveOf = memoize((path: string): MoveDestination | undefined => {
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
interface ComparedHistory {
  base: Tree | undefined;
  /**
   * The base's logs, if they were read. Their lineage then decides where a record went, and git
   * only whether that is proven.
   */
  traced?: Version & Lineage;
  /** If set, the deletions in the whole history of these commits count too. */
  tips?: readonly string[];
}

export function departuresOf(
  history: History | undefined,
  now: Tree,
  { base, traced, tips }: ComparedHistory,
): Departures {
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
  const sinceBase: RemovalStep = { renames, had: (path) => before().has(path), isUndone: () => false };
  const steps = new Map(gone.map((path) => [path, sinceBase]));

  const deletions = (tips && history?.deletions(tips)) || new Map<string, string>();
  const ages = new Map(unique(deletions.values()).map((commit, age) => [commit, age]));
  const ageOf = (commit = ''): number => ages.get(commit) ?? ages.size;
  const stepAt = memoize(
    (commit: string): RemovalStep => ({
      renames: once(() => history?.renames(commit) ?? new Map()),
      had: (path) => Boolean(history?.pathsAt(`${commit}^`, [path]).length),
      isUndone: (path) => present.has(path) && ageOf(deletions.get(path)) < ageOf(commit),
    }),
  );
  for (const [path, commit] of deletions) if (!steps.has(path) && !present.has(path)) steps.set(path, stepAt(commit));
  return departuresIn(steps, present, () => written.filter((path) => !earlier.files.has(path)));
}

/** The files removed anywhere in the history of `tips`, or between the first tip and `now`. */
export function departuresEver(history: History | undefined, tips: readonly string[], now: Tree): Departures {
  return departuresOf(history, now, { base: tips[0] ? history?.tree(tips[0]) : undefined, tips });
}

/** Maps each path to the day on which its file was first committed. `arrivals` must be sorted oldest first. */
function firstDays(arrivals: readonly Arrival[]): Map<string, string> {
  const days = new Map<string, string>();
  const vacated = new Set<string>();
  for (const { path, day, from } of arrivals) {
    // A restored file keeps its first day. A file that takes the name of one which moved away is a new file.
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
    // Search the folders that files came from too. For a file in the root, add only that file, or
    // every document would match.
    places.push(...unique(outside.map((path) => folderOf(path) || path)));
  }
}
