import { groupBy, memoize, mostCommon, once, only } from '../../base/collections.js';
import { foldersAbove, nameOf } from '../../base/paths.js';
import { difference } from '../../log/difference.js';
import { PathFinder } from '../../log/named-paths.js';
import type { History } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';
import type { Move } from '../../rules/drift.js';

const MOST_MOVES = 10;

/** A commit or a change in which files went. */
interface Step {
  renames(): ReadonlyMap<string, string>;
}

/** Where a file went, or most of a folder's files. `held` are the files that were there. */
function destination(path: string, held: readonly string[], renames: ReadonlyMap<string, string>): string | undefined {
  const folders = held.flatMap((file) => {
    const [to, rest] = [renames.get(file), file.slice(path.length)];
    return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : [];
  });
  const to = mostCommon(folders);
  return folders.filter((folder) => folder === to).length * 2 > held.length ? to : undefined;
}

/** The files that a tree no longer has, and where they went. */
export class Departures {
  /** Finds a name among the files that are gone. */
  readonly finder: PathFinder;
  readonly #steps: ReadonlyMap<string, Step>;
  readonly #present: PathFinder;
  readonly #within: () => Map<string, { file: string }[]>;
  readonly #arrivals: () => Map<string, string[]>;

  /** `steps` are newest first. `arrived` are the files that came while they went. */
  constructor(steps: ReadonlyMap<string, Step>, present: PathFinder, arrived: () => Iterable<string>) {
    this.finder = new PathFinder(steps);
    this.#steps = steps;
    this.#present = present;
    this.#within = once(() =>
      groupBy(
        [...steps.keys()].flatMap((file) => foldersAbove(file).map((folder) => ({ file, folder }))),
        ({ folder }) => folder,
      ),
    );
    this.#arrivals = once(() => groupBy(arrived(), nameOf));
  }

  readonly moveOf = memoize((path: string): Move | undefined => {
    let to: string | undefined = path;
    for (let count = 0; to !== undefined && count < MOST_MOVES; count++) {
      to = this.#next(to);
      if (to !== undefined && this.#present.has(to)) return { to, isSure: true };
    }
    const namesake = this.#steps.has(path) ? only(this.#arrivals().get(nameOf(path))) : undefined;
    return namesake === undefined ? undefined : { to: namesake, isSure: false };
  });

  #next(path: string): string | undefined {
    const files = this.#steps.has(path) ? [path] : (this.#within().get(path) ?? []).map(({ file }) => file);
    const step = this.#steps.get(files[0] ?? '');
    return (
      step &&
      destination(
        path,
        files.filter((file) => this.#steps.get(file) === step),
        step.renames(),
      )
    );
  }
}

function stepTo(history: History | undefined, base: Tree, now: Tree): [string, Step][] {
  const step = {
    renames: once(() => (base.commit && history?.renames(base.commit, now)) || new Map<string, string>()),
  };
  return difference(now.list(), base.list()).gone.map((path) => [path, step]);
}

const arrivedSince = (base: Tree | undefined, now: Tree) => (): string[] =>
  base ? [...now.list().files.keys()].filter((path) => !base.list().files.has(path)) : [];

export function departuresSince(history: History | undefined, base: Tree, now: Tree, present: PathFinder): Departures {
  return new Departures(new Map(stepTo(history, base, now)), present, arrivedSince(base, now));
}

/** All that the history of these commits has had, and what has gone since the first of them. */
export function departuresEver(
  history: History | undefined,
  tips: readonly string[],
  now: Tree,
  present: PathFinder,
): Departures {
  const tip = tips[0] === undefined ? undefined : history?.tree(tips[0]);
  const steps = new Map(tip && stepTo(history, tip, now));
  const stepAt = memoize((commit: string): Step => ({ renames: once(() => history?.renames(commit) ?? new Map()) }));
  for (const [path, commit] of history?.deletions(tips) ?? [])
    if (!steps.has(path) && !present.has(path)) steps.set(path, stepAt(commit));
  return new Departures(steps, present, arrivedSince(tip, now));
}
