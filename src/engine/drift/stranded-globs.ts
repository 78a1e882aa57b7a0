import { memoize } from '../../base/collections.js';
import { expandFirstBraces, fixedPath, isUnderGlob } from '../../base/globs.js';
import { cleanPath, folderOf } from '../../base/paths.js';
import type { LogSet } from '../../log/model.js';
import { globsInForce, type PathNamedByRecord } from '../../log/named-paths.js';
import type { Loss, MoveDestination } from '../../rules/drift.js';
import type { Departures } from '../moves/departures.js';

// Finds globs whose files have moved away. Such a glob matches nothing, so its scope or
// pattern silently stops applying.

/** Guesses where a glob's files went if its fixed folder did not move as a whole, as with a wildcard in the middle. */
function moveOfMatches(glob: string, { tree }: LogSet, departures: Departures): MoveDestination | undefined {
  const gone = departures.files.find((path) => isUnderGlob(glob, path));
  const move = gone === undefined ? undefined : departures.moveOf(gone);
  // A file that is renamed in its folder, as from `.js` to `.ts`, has not moved away.
  if (!move || folderOf(move.to) === folderOf(gone ?? '')) return undefined;
  return [...tree.files.keys()].some((path) => isUnderGlob(glob, path))
    ? undefined
    : { to: folderOf(move.to), isSure: false };
}

/** True if the record has another glob of the same kind for the new location. */
function coversMove({ record, name }: PathNamedByRecord, { to }: MoveDestination): boolean {
  const alike = record.facts.globs?.filter(
    (one) => one.isEnforced === name.isEnforced && one.isException === name.isException,
  );
  return alike?.some((one) => expandFirstBraces(one.path).some((glob) => fixedPath(glob) === to)) ?? false;
}

export function strandedGlobs(logs: LogSet, departures: Departures): Loss[] {
  const moveOf = memoize((glob: string): MoveDestination | undefined => {
    const path = fixedPath(glob);
    return (path && !departures.present.has(path) && departures.moveOf(path)) || moveOfMatches(glob, logs, departures);
  });
  return (departures.files.length ? globsInForce(logs) : []).flatMap((naming): Loss | [] => {
    const { record, name } = naming;
    const glob = expandFirstBraces(name.path).find(moveOf);
    const move = glob === undefined ? undefined : moveOf(glob);
    if (glob === undefined || !move || coversMove(naming, move)) return [];
    const path = fixedPath(glob);
    // An enforced pattern may be meant to keep the old location empty, if its record orders the
    // move or was written after it.
    const names = (place: string): boolean =>
      record.facts.names?.some((other) => !other.isValue && cleanPath(other.path) === place) ?? false;
    const mayMeanOldPlace =
      name.isEnforced && ((names(path) && names(move.to)) || !departures.wasThereBefore(path, record.path));
    const isSure = move.isSure && path === fixedPath(name.path) && !mayMeanOldPlace;
    return {
      ...naming,
      path,
      lostWith: departures.present.topmostMissing(path),
      isSymbol: false,
      isGlob: true,
      move: { ...move, isSure },
    };
  });
}
