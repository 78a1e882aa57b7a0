import { groupBy, once } from '../base/collections.js';
import { isUnderGlobs } from '../base/globs.js';
import { isDocument } from '../formats/registry.js';
import { symbolTest } from '../record/code/symbols.js';
import { isHandWritten } from './file-kinds.js';
import { type SoundCitations, suspectFinder } from './references/suspects.js';

// Which of a change's files the rules need to see. The full check gives them these and no others, and the early exit
// leaves if there are none. So the list holds all that this takes, and neither has to read the logs for it.

export interface WatchList {
  citations: SoundCitations;
  /** The last part of each path that a record in force names. */
  names: readonly string[];
  /** Each symbol that such a record names, with the name of its file. */
  symbols: readonly (readonly [name: string, symbol: string])[];
  /** The globs of each enforced pattern. */
  enforced: readonly (readonly string[])[];
  /** Each glob of a scope or a pattern. */
  globs: readonly string[];
}

/** The parts of a path, in one case and one Unicode form, so that any spelling of it matches. */
export function namesIn(path: string): string[] {
  const parts = path
    .normalize('NFC')
    .toLowerCase()
    .split(/[/\\:]/);
  return parts.filter((part) => !/^\.*$/.test(part));
}

export const lastNameOf = (path: string): string => namesIn(path).at(-1) ?? '';

/** Whether a record may name one of these deleted files, or a folder or a glob that held one. */
export function mayLosePaths({ names, globs }: WatchList, deleted: readonly string[]): boolean {
  const named = once(() => new Set(names));
  return deleted.some(
    (path) => namesIn(path).some((name) => named().has(name)) || globs.some((glob) => isUnderGlobs([glob], path)),
  );
}

/** Whether a change to the file can matter to a rule. A record may name a symbol in any file. */
export function isSifted({ symbols }: WatchList, path: string): boolean {
  const name = lastNameOf(path);
  return isHandWritten(path) || symbols.some(([named]) => named === name);
}

/** Gives the text of each of these files that one side of the change has. */
export type SideReader = (paths: readonly string[]) => Iterable<[path: string, text: string]>;

export interface Sifted {
  /** The files whose suspects have changed, or that are under an enforced pattern. */
  toJudge: string[];
  /** The files that have suspects, and had the very same before. */
  asBefore: string[];
  /** The files that may have lost a symbol. */
  lackSymbol: string[];
}

const areSame = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((text, index) => text === b[index]);

/** Sorts the files that a change wrote or deleted. An earlier version is read only where the later one leaves a question. */
export function sift(watch: WatchList, paths: readonly string[], before: SideReader, after: SideReader): Sifted {
  const suspectsIn = once(() => suspectFinder(watch.citations));
  const symbolsByName = groupBy(watch.symbols, ([name]) => name);
  const sifted: Sifted = { toJudge: [], asBefore: [], lackSymbol: [] };
  // A page may have kept a decision as a section, so it matters even if it is left with no suspect.
  const suspects = new Map<string, string[]>(paths.filter(isDocument).map((path) => [path, []]));
  const lacking = new Map<string, string[]>();
  for (const [path, text] of after(paths)) {
    const symbols = symbolsByName.get(lastNameOf(path))?.map(([, symbol]) => symbol) ?? [];
    const holds = symbolTest(path, text);
    const lacked = symbols.filter((symbol) => !holds(symbol));
    if (lacked.length) lacking.set(path, lacked);
    const isEnforced = watch.enforced.some((globs) => isUnderGlobs(globs, path));
    const found = isEnforced ? [] : suspectsIn()(path, text);
    if (found.length) suspects.set(path, found);
    if (isEnforced) sifted.toJudge.push(path);
  }
  for (const path of sifted.toJudge) suspects.delete(path);
  for (const [path, text] of before([...new Set([...suspects.keys(), ...lacking.keys()])])) {
    if (lacking.get(path)?.some(symbolTest(path, text))) sifted.lackSymbol.push(path);
    const now = suspects.get(path);
    if (!now) continue;
    suspects.delete(path);
    if (!areSame(now, suspectsIn()(path, text))) sifted.toJudge.push(path);
    else if (now.length) sifted.asBefore.push(path);
  }
  for (const [path, now] of suspects) if (now.length) sifted.toJudge.push(path);
  return sifted;
}
