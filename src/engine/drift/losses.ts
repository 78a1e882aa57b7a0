import { groupBy, memoize, once, only, unique, uniqueBy } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { cleanPath, folderOf, nameOf } from '../../base/paths.js';
import { escapeRegExp } from '../../base/patterns.js';
import { isFrozen } from '../../log/conventions.js';
import type { LogSet } from '../../log/model.js';
import { namedPathsInForce, PathFinder, type PathNamedByRecord, pointsTo } from '../../log/named-paths.js';
import { isBehindOpaque } from '../../log/references/links.js';
import { lastNameOf, namesIn } from '../../log/watch-list.js';
import { partsOf, symbolTest } from '../../record/code/symbols.js';
import type { Tree } from '../../repo/tree.js';
import type { Loss } from '../../rules/drift.js';
import type { BaseCommit, Baseline } from '../check/baseline.js';
import type { Departures } from '../moves/departures.js';
import { sourceTexts } from '../read/sources.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { strandedGlobs } from './stranded-globs.js';

// Finds the paths and symbols that records in force name, but that the repository no longer has.

type Located = PathNamedByRecord & { path: string };

/** Returns the items whose symbol is missing from their file in this tree. A file that cannot be read is skipped. */
function lackingSymbols<Item extends Located>(
  run: Run,
  tree: Tree,
  items: readonly Item[],
  pathOf = (item: Item): string => item.path,
): Set<Item> {
  const { files, opaque } = tree.list();
  const asking = items.filter((item) => item.name.symbol && files.has(pathOf(item)) && !opaque.has(pathOf(item)));
  const texts = sourceTexts(run, tree, unique(asking.map(pathOf)), LIMITS.sourceBytes);
  const tests = new Map(Array.from(texts, ([path, text]) => [path, symbolTest(path, text)]));
  return new Set(asking.filter((item) => tests.get(pathOf(item))?.(item.name.symbol ?? '') === false));
}

/**
 * Returns a test for whether a record in force documents a move, by giving both the old and the new name of the
 * path or of a parent folder.
 */
function documentedMoveTest({ logs }: Version, present: PathFinder): (from: string, to: string) => boolean {
  const namings = once(() => groupBy(namedPathsInForce(logs), (naming) => present.find(naming)));
  const isDocumented = memoize((from: string) =>
    memoize((to: string) =>
      (namings().get(to) ?? []).some(({ record }) =>
        record.facts.names?.some(({ path, isPassing }) => isPassing && cleanPath(path) === from),
      ),
    ),
  );
  const coversMove = (from: string, to: string): boolean =>
    from !== to &&
    (isDocumented(from)(to) || (nameOf(from) === nameOf(to) && coversMove(folderOf(from), folderOf(to))));
  return coversMove;
}

function lostPaths(
  run: Run,
  now: Version,
  departures: Departures,
  wasAt: (naming: PathNamedByRecord) => string | undefined,
): Loss[] {
  const { present } = departures;
  const goneNames = new Set(departures.files.flatMap(namesIn));
  const gone = namedPathsInForce(now.logs).flatMap((naming) => {
    const { record, name } = naming;
    if (!goneNames.has(lastNameOf(name.path))) return [];
    const path = departures.finder.candidates(record.path, name.path).length ? wasAt(naming) : undefined;
    if (path === undefined || present.candidates(record.path, name.path).length) return [];
    return isBehindOpaque(now.logs, path) || run.scope.isIgnored(path) ? [] : { ...naming, path };
  });
  // A path that git ignores is not lost: it is still generated or kept on each machine.
  const ignored = gone.length
    ? run.repo.checkout?.ignored(unique(gone.flatMap(({ path }) => [path, `${path}/`])))
    : undefined;
  const losses = gone
    .filter(({ path }) => !ignored?.has(path) && !ignored?.has(`${path}/`))
    .map((one) => ({
      ...one,
      lostWith: present.topmostMissing(one.path),
      isSymbol: false,
      move: departures.moveOf(one.path),
    }));
  const leftBehind = lackingSymbols(run, now.tree, losses, ({ move }) => move?.to ?? '');
  // In a log whose accepted records are never edited, another record that documents the move counts as the fix.
  const isDocumented = documentedMoveTest(now, present);
  const isResolved = ({ record, path, move }: Loss): boolean =>
    move !== undefined && isFrozen(now.logs, record.log) && isDocumented(path, move.to);
  const named = losses.map((loss) => (leftBehind.has(loss) ? { ...loss, move: undefined } : loss));
  // A glob in a scope may also be among the named paths. Report it only once.
  const placeOf = ({ record, name }: PathNamedByRecord): string => `${record.path}:${name.line}:${name.column}`;
  const globs = strandedGlobs(now.logs, departures).filter(({ path }) => !isBehindOpaque(now.logs, `${path}/.`));
  return uniqueBy([...globs, ...named], placeOf).filter((loss) => loss.name.isEnforced || !isResolved(loss));
}

function lostSymbols(run: Run, now: Version, present: PathFinder, mayHaveLost: (path: string) => boolean): Loss[] {
  const located = namedPathsInForce(now.logs).flatMap((naming) => {
    const path = naming.name.symbol ? present.find(naming) : undefined;
    return path !== undefined && mayHaveLost(path) && !run.scope.isIgnored(path)
      ? { ...naming, path, lostWith: path, isSymbol: true }
      : [];
  });
  return [...lackingSymbols(run, now.tree, located)];
}

export function pathsLostSince(run: Run, now: Version, base: BaseCommit, departures: Departures): Loss[] {
  const earlier = new PathFinder(base.tree.list().files);
  return lostPaths(run, now, departures, (naming) => earlier.find(naming));
}

/** The named symbols that these files had in `base` and no longer have. */
export function symbolsLostSince(run: Run, now: Version, base: BaseCommit, paths: readonly string[]): Loss[] {
  if (!paths.length) return [];
  const symbols = lostSymbols(run, now, new PathFinder(now.tree.list().files), (path) => paths.includes(path));
  const lackedBefore = lackingSymbols(run, base.tree, symbols);
  return symbols.filter((loss) => !lackedBefore.has(loss));
}

/**
 * Keeps the losses that are worth reporting at a change: globs, and paths that are important to their record, with its
 * other mentions of the same path. Only `--drift` reports the rest.
 */
export function importantLosses(logs: LogSet, losses: readonly Loss[]): Loss[] {
  const keyOf = ({ record, path }: Loss): string => `${record.path}\0${path}`;
  // Ignore a deleted file that is named outside the Decision: it was often just a file that the work had to change.
  const matters = ({ name, move, isSymbol }: Loss): boolean => Boolean(name.isCentral || move || isSymbol);
  // Reporting a move asks the user to rewrite a sentence, which a frozen log forbids.
  const needsForbiddenEdit = ({ record, name, move }: Loss): boolean =>
    move !== undefined && !name.isValue && isFrozen(logs, record.log);
  const pointed = new Set(
    losses
      .filter((loss) => loss.isGlob || (matters(loss) && pointsTo(loss, loss.path) && !needsForbiddenEdit(loss)))
      .map(keyOf),
  );
  return losses.filter((loss) => pointed.has(keyOf(loss)));
}

/**
 * Drops the losses that another record in the same change explains, by naming the path or by amending or superseding
 * the record. A loss in a field or a glob is kept, since it must still be fixed.
 */
export function unexplainedLosses(run: Run, now: Version, written: readonly string[], losses: readonly Loss[]): Loss[] {
  if (!losses.length) return [];
  const stale = new Set(losses.map(({ record }) => record.path));
  const others = written.filter((path) => now.logs.byPath.has(path) && !stale.has(path));
  const texts = Array.from(sourceTexts(run, now.tree, others, LIMITS.recordBytes), ([, text]) => text);
  const relations = [...now.logs.supersessions, ...now.logs.amendments];
  const amended = new Set(relations.filter(({ newer }) => others.includes(newer.path)).map(({ older }) => older));
  const isDocumented = ({ record, name, path, lostWith, isSymbol }: Loss): boolean => {
    const spellings = isSymbol ? [name.symbol ?? path] : [path, `${lostWith}/`];
    const pattern = new RegExp(String.raw`(?<![\w-])(?:${spellings.map(escapeRegExp).join('|')})(?![\w-])`);
    return amended.has(record) || texts.some((text) => pattern.test(text));
  };
  return losses.filter((loss) => loss.isGlob || loss.name.isValue || !isDocumented(loss));
}

/**
 * True if the record named the path in the baseline too. If one change adds the name and deletes the path, the record
 * is describing that deletion.
 */
export function wasNamed({ record, name }: Loss, baseline: Baseline): boolean {
  const { names = [], globs = [] } = baseline.former.get(record)?.facts ?? {};
  return [...names, ...globs].some(({ path, symbol }) => path === name.path && symbol === name.symbol);
}

/** The named paths and symbols that the repository had at any time in its history, and no longer has. */
export function lossesEver(run: Run, now: Version, tips: readonly string[], departures: Departures): Loss[] {
  const wasAt = ({ record, name }: PathNamedByRecord): string | undefined =>
    only(departures.finder.candidates(record.path, name.path));
  const paths = lostPaths(run, now, departures, wasAt);
  const symbols = lostSymbols(run, now, departures.present, () => true);
  const wordsOf = ({ name }: Loss): string[] => partsOf(name.symbol ?? '');
  const byPath = [...groupBy(symbols, ({ path }) => path)];
  const held = run.repo.history?.everHeld(tips, new Map(byPath.map(([path, own]) => [path, own.flatMap(wordsOf)])));
  return [...paths, ...symbols.filter((loss) => wordsOf(loss).every((word) => held?.(loss.path, word)))];
}
