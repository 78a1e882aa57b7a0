import { groupBy, once } from '../base/collections.js';
import { isUnderGlobs } from '../base/globs.js';
import { isDocument } from '../formats/registry.js';
import { symbolTest } from '../record/code/symbols.js';
import { isHandWritten } from './file-kinds.js';
import { type SafeCitations, suspectFinder } from './references/suspects.js';

// Picks the changed files that the rules need to see. The full check passes only these to the rules, and the early exit
// skips the check if there are none. The watch list has all the data for this, so neither has to read the logs for it.

export interface WatchList {
  citations: SafeCitations;
  /** The file or folder name at the end of each path that a record in force names. */
  names: readonly string[];
  /** Each code symbol that a record in force names, with the name of its file. */
  symbols: readonly (readonly [name: string, symbol: string])[];
  /** The globs of each enforced pattern. */
  enforced: readonly (readonly string[])[];
  /** Each glob from a record's scope or enforced patterns. */
  globs: readonly string[];
}

/** Splits a path into its parts, in lower case and Unicode NFC, so that any spelling of the path matches. */
export function namesIn(path: string): string[] {
  const parts = path
    .normalize('NFC')
    .toLowerCase()
    .split(/[/\\:]/);
  return parts.filter((part) => !/^\.*$/.test(part));
}

export const lastNameOf = (path: string): string => namesIn(path).at(-1) ?? '';

/** True if a record may name one of these deleted files, a folder that contained one, or a glob that matched one. */
export function mayLosePaths({ names, globs }: WatchList, deleted: readonly string[]): boolean {
  const named = once(() => new Set(names));
  return deleted.some(
    (path) => namesIn(path).some((name) => named().has(name)) || globs.some((glob) => isUnderGlobs([glob], path)),
  );
}

/** True if a change to the file can matter to a rule: the file is hand-written, or a record names a symbol in it. */
export function needsTriage({ symbols }: WatchList, path: string): boolean {
  const name = lastNameOf(path);
  return isHandWritten(path) || symbols.some(([named]) => named === name);
}

/** Reads files from one side of a change (before or after). Files that do not exist on that side are skipped. */
export type SideReader = (paths: readonly string[]) => Iterable<[path: string, text: string]>;

export interface TriagedFiles {
  /**
   * The files whose suspects (citations that may cause a finding) have changed, or that an enforced pattern applies to.
   */
  toJudge: string[];
  /** The files that have suspects, but exactly the same ones as before the change. */
  asBefore: string[];
  /** The files that may have lost a symbol which a record names. */
  lackSymbol: string[];
}

const areSame = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((text, index) => text === b[index]);

/**
 * Groups the files that a change wrote or deleted by what must be checked. A file's earlier version is read only if the
 * later one is not enough to decide.
 */
export function triageFiles(
  watch: WatchList,
  paths: readonly string[],
  before: SideReader,
  after: SideReader,
): TriagedFiles {
  const suspectsIn = once(() => suspectFinder(watch.citations));
  const symbolsByName = groupBy(watch.symbols, ([name]) => name);
  const triaged: TriagedFiles = { toJudge: [], asBefore: [], lackSymbol: [] };
  // Compare every document with its earlier version, even if it has no suspect now. It may have had a section that is
  // cited as a decision.
  const suspects = new Map<string, string[]>(paths.filter(isDocument).map((path) => [path, []]));
  const lacking = new Map<string, string[]>();
  for (const [path, text] of after(paths)) {
    const symbols = symbolsByName.get(lastNameOf(path))?.map(([, symbol]) => symbol) ?? [];
    const hasSymbol = symbolTest(path, text);
    const lacked = symbols.filter((symbol) => !hasSymbol(symbol));
    if (lacked.length) lacking.set(path, lacked);
    const isEnforced = watch.enforced.some((globs) => isUnderGlobs(globs, path));
    const found = isEnforced ? [] : suspectsIn()(path, text);
    if (found.length) suspects.set(path, found);
    if (isEnforced) triaged.toJudge.push(path);
  }
  for (const path of triaged.toJudge) suspects.delete(path);
  for (const [path, text] of before([...new Set([...suspects.keys(), ...lacking.keys()])])) {
    if (lacking.get(path)?.some(symbolTest(path, text))) triaged.lackSymbol.push(path);
    const now = suspects.get(path);
    if (!now) continue;
    suspects.delete(path);
    if (!areSame(now, suspectsIn()(path, text))) triaged.toJudge.push(path);
    else if (now.length) triaged.asBefore.push(path);
  }
  for (const [path, now] of suspects) if (now.length) triaged.toJudge.push(path);
  return triaged;
}
