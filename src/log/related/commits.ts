import { addTo, compareText, memoize, once, unique } from '../../base/collections.js';
import { folderOf, joinPath } from '../../base/paths.js';
import { sharesId } from '../ids.js';
import { inForceFor } from '../in-force.js';
import type { DecisionRecord, LogSet } from '../model.js';
import { packageLogsOf } from '../packages.js';
import { includingExternal } from '../references/resolution.js';
import { resolveReference } from '../references/resolve.js';
import { type CommitWithFacts, numberAt } from './commit-facts.js';

// Links files to records through the git history. A commit that changed a file may also name a record in its message,
// or add or edit a record.

/** A commit with up to this many files has full weight. Larger commits count for less. */
const FEW_FILES = 4;
/** Editing a record counts for less, because records are often edited in passing, as to update a link or a status. */
const WEIGHT = { names: 1, adds: 1, edits: 0.6 };

/** A commit that links a file to a record: it adds or changes the file, and names, adds or edits the record. */
export interface CommitTie {
  commit: string;
  /** The file's path at that commit, if the file has moved since. */
  formerPath: string | undefined;
  /** True if the commit added the file, and false if it changed the file. */
  addsFile: boolean;
  how: 'names' | 'adds' | 'edits';
  /** The record that the commit names, adds or edits. It may have been superseded since. */
  record: DecisionRecord;
  /** The strength of the link, up to 1 for a small commit that adds the file and involves only this record. */
  weight: number;
}

/**
 * Returns a function that finds which record had a given record's number at the time of a commit. If the number has
 * been reused since, that is a different record, or undefined if that record is gone.
 */
function formerHolders(
  commits: readonly CommitWithFacts[],
  recordAt: ReadonlyMap<string, DecisionRecord>,
): (record: DecisionRecord, commit: CommitWithFacts) => DecisionRecord | undefined {
  const keyOf = (path: string): string => `${folderOf(path)} ${numberAt(path)}`;
  const ages = once(() => new Map(commits.map((commit, age) => [commit, age])));
  const freedNumbers = new Map<string, { age: number; path: string }[]>();
  for (const [age, { moved }] of commits.entries())
    for (const [from, to] of moved)
      if (numberAt(from) !== null && numberAt(from) !== numberAt(to))
        addTo(freedNumbers, keyOf(from), { age, path: from });
  const ageOf = memoize((record: DecisionRecord) =>
    commits.findLastIndex(({ added }) => added.some((path) => recordAt.get(path) === record)),
  );
  return (record, commit) => {
    const earlier = record.log.external ? undefined : freedNumbers.get(keyOf(record.path));
    const then = earlier?.findLast(({ age }) => age < (ages().get(commit) ?? 0));
    return then && ageOf(record) <= then.age ? recordAt.get(then.path) : record;
  };
}

/**
 * Returns a function that maps each record in force to the commits that link it to a file, strongest first. The file
 * must be one of `paths`.
 */
export function commitTies(
  logs: LogSet,
  commits: readonly CommitWithFacts[],
  paths: readonly string[],
): (path: string) => Map<DecisionRecord, CommitTie[]> {
  const earlier = new Map<string, string[]>();
  for (const { moved } of commits) for (const [from, to] of moved) addTo(earlier, to, from);
  const namesOf = (path: string): Set<string> => {
    const names = new Set([path]);
    // Skip a former path that exists today, because it now belongs to another file.
    for (const name of names)
      for (const from of earlier.get(name) ?? []) if (!logs.tree.files.has(from)) names.add(from);
    return names;
  };
  const recordAt = new Map(
    logs.records.flatMap((record) => Array.from(namesOf(record.path), (name) => [name, record])),
  );
  const writers = new Map(
    paths.flatMap((path) => Array.from(namesOf(path), (name) => [name, [] as CommitWithFacts[]])),
  );
  for (const commit of commits) {
    for (const path of commit.added) writers.get(path)?.push(commit);
    for (const path of commit.changed) writers.get(path)?.push(commit);
  }

  const holderThen = formerHolders(commits, recordAt);
  const packageAt = memoize((folder: string) => packageLogsOf(logs, folder)[0]);
  const namedIn = (commit: CommitWithFacts, folder: string): DecisionRecord[] => {
    // An id refers to the log nearest to the file. If a commit spans several packages, it is unclear which log is
    // meant.
    const spansPackages = (): boolean =>
      [...commit.added, ...commit.changed].some((path) => packageAt(folderOf(path)) !== packageAt(folder));
    return commit.references.flatMap((clues) => {
      const { kind, records } = includingExternal(resolveReference(logs, joinPath(folder, 'file'), clues));
      const [record] = kind === 'record' ? records : [];
      if (!record || clues.number === undefined) return record ?? [];
      return sharesId(logs, record) && spansPackages() ? [] : (holderThen(record, commit) ?? []);
    });
  };
  const recordsOf = memoize((folder: string) =>
    memoize((commit: CommitWithFacts) => ({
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
      // A file that changes often is in many commits by chance, so each of them counts for less.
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
