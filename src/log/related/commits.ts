import { addTo, compareText, memoize, once, unique } from '../../base/collections.js';
import { folderOf, joinPath } from '../../base/paths.js';
import { sharesId } from '../ids.js';
import { inForceFor } from '../in-force.js';
import type { DecisionRecord, LogSet } from '../model.js';
import { packageLogsOf } from '../packages.js';
import { anywhere } from '../references/resolution.js';
import { resolveReference } from '../references/resolve.js';
import { type Commit, numberAt } from './commit-facts.js';

// What the commits say about a file: one that wrote it may have named a record, or written a record too.

/** A commit of this many files counts in full. */
const FEW_FILES = 4;
/** A record is often edited in passing, as when a link or a status is updated. */
const WEIGHT = { names: 1, adds: 1, edits: 0.6 };

/** One commit that ties a file to a record. */
export interface CommitTie {
  commit: string;
  /** The file's path then, where that was another. */
  formerPath: string | undefined;
  /** It added the file. Otherwise it changed the file. */
  addsFile: boolean;
  how: 'names' | 'adds' | 'edits';
  /** The record that it names or writes, which may have been superseded since. */
  record: DecisionRecord;
  /** 1 for a small commit that adds the file for this record alone. */
  weight: number;
}

/**
 * Gives a function that has the record which held a record's number at a commit. That is another one if the number
 * was given up and taken again since, and none if that other one is gone.
 */
function formerHolders(
  commits: readonly Commit[],
  recordAt: ReadonlyMap<string, DecisionRecord>,
): (record: DecisionRecord, commit: Commit) => DecisionRecord | undefined {
  const keyOf = (path: string): string => `${folderOf(path)} ${numberAt(path)}`;
  const ages = once(() => new Map(commits.map((commit, age) => [commit, age])));
  const givenUp = new Map<string, { age: number; path: string }[]>();
  for (const [age, { moved }] of commits.entries())
    for (const [from, to] of moved)
      if (numberAt(from) !== null && numberAt(from) !== numberAt(to)) addTo(givenUp, keyOf(from), { age, path: from });
  const ageOf = memoize((record: DecisionRecord) =>
    commits.findLastIndex(({ added }) => added.some((path) => recordAt.get(path) === record)),
  );
  return (record, commit) => {
    const earlier = record.log.external ? undefined : givenUp.get(keyOf(record.path));
    const then = earlier?.findLast(({ age }) => age < (ages().get(commit) ?? 0));
    return then && ageOf(record) <= then.age ? recordAt.get(then.path) : record;
  };
}

/** Gives a function that has the commits which tie one of `paths` to each record in force, the weightiest first. */
export function commitTies(
  logs: LogSet,
  commits: readonly Commit[],
  paths: readonly string[],
): (path: string) => Map<DecisionRecord, CommitTie[]> {
  const earlier = new Map<string, string[]>();
  for (const { moved } of commits) for (const [from, to] of moved) addTo(earlier, to, from);
  const namesOf = (path: string): Set<string> => {
    const names = new Set([path]);
    // A path that exists today is another file's.
    for (const name of names)
      for (const from of earlier.get(name) ?? []) if (!logs.tree.files.has(from)) names.add(from);
    return names;
  };
  const recordAt = new Map(
    logs.records.flatMap((record) => Array.from(namesOf(record.path), (name) => [name, record])),
  );
  const writers = new Map(paths.flatMap((path) => Array.from(namesOf(path), (name) => [name, [] as Commit[]])));
  for (const commit of commits) {
    for (const path of commit.added) writers.get(path)?.push(commit);
    for (const path of commit.changed) writers.get(path)?.push(commit);
  }

  const holderThen = formerHolders(commits, recordAt);
  const packageAt = memoize((folder: string) => packageLogsOf(logs, folder)[0]);
  const namedIn = (commit: Commit, folder: string): DecisionRecord[] => {
    // An id means the log nearest to the file. In a commit that spans packages, nobody can tell which that is.
    const isSpread = (): boolean =>
      [...commit.added, ...commit.changed].some((path) => packageAt(folderOf(path)) !== packageAt(folder));
    return commit.references.flatMap((clues) => {
      const { kind, records } = anywhere(resolveReference(logs, joinPath(folder, 'file'), clues));
      const [record] = kind === 'record' ? records : [];
      if (!record || clues.number === undefined) return record ?? [];
      return sharesId(logs, record) && isSpread() ? [] : (holderThen(record, commit) ?? []);
    });
  };
  const recordsOf = memoize((folder: string) =>
    memoize((commit: Commit) => ({
      names: unique(namedIn(commit, folder)),
      adds: commit.added.flatMap((path) => recordAt.get(path) ?? []),
      edits: commit.changed.flatMap((path) => recordAt.get(path) ?? []),
    })),
  );

  return memoize((path: string) => {
    const names = [...namesOf(path)];
    const own = unique(names.flatMap((name) => writers.get(name) ?? []));
    const ties = own.flatMap((commit) => {
      const addsFile = names.some((name) => commit.added.includes(name));
      const name = names.find((one) => commit.added.includes(one) || commit.changed.includes(one));
      const size = Math.max(commit.added.length + commit.changed.length, FEW_FILES) / FEW_FILES;
      // A file that changes often is in many commits by chance.
      const chances = addsFile ? 1 : own.length;
      const found = recordsOf(logs.logs.length > 1 ? folderOf(path) : '')(commit);
      return (['names', 'adds', 'edits'] as const).flatMap((how) =>
        found[how].map((record): CommitTie => {
          const weight = WEIGHT[how] / Math.sqrt(size * chances * found[how].length);
          return { commit: commit.id, formerPath: name === path ? undefined : name, addsFile, how, record, weight };
        }),
      );
    });
    const byRecord = new Map<DecisionRecord, CommitTie[]>();
    for (const tie of ties.sort((a, b) => b.weight - a.weight || compareText(a.commit, b.commit)))
      for (const current of inForceFor(logs, tie.record)) addTo(byRecord, current, tie);
    return byRecord;
  });
}
