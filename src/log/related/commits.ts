import { addTo, compareText, groupBy, memoize, only, unique } from '../../base/collections.js';
import { folderOf, nameOf } from '../../base/paths.js';
import type { Clues } from '../../record/references/reference.js';
import { inForceFor } from '../in-force.js';
import type { DecisionRecord, LogSet } from '../model.js';
import { anywhere } from '../references/resolution.js';
import { resolveReference } from '../references/resolve.js';

// What the commits say about a file: one that wrote it may have named a record, or written a record too.

export interface CommitDiff {
  added: string[];
  changed: string[];
  deleted: string[];
}

/** What is kept of a commit. It depends on the commit alone. */
export interface CommitFacts {
  added: string[];
  changed: string[];
  moved: [from: string, to: string][];
  /** Those in its message. */
  references: Clues[];
}

export type Commit = CommitFacts & { id: string };

/** A larger commit is a sweep, such as a reformatting, and says nothing of any one file. */
const MOST_FILES = 300;
/** A commit of this many files counts in full. */
const FEW_FILES = 4;
/** A record is often edited in passing, as when a link or a status is updated. */
const WEIGHT = { names: 1, adds: 1, edits: 0.6 };

/** A file has moved if the commit deletes one of the same name, which takes no look at either text. */
export function commitFacts({ added, changed, deleted }: CommitDiff, references: Clues[]): CommitFacts {
  const withFolder = (path: string): string => `${nameOf(folderOf(path))}/${nameOf(path)}`;
  const [byName, byFolder] = [groupBy(deleted, nameOf), groupBy(deleted, withFolder)];
  const formerPath = (path: string): string | undefined =>
    only(byName.get(nameOf(path))) ?? only(byFolder.get(withFolder(path)));
  const moved = added.flatMap((to): CommitFacts['moved'] => {
    const from = formerPath(to);
    return from ? [[from, to]] : [];
  });
  const fresh = added.filter((path) => !formerPath(path));
  return fresh.length + changed.length > MOST_FILES
    ? { added: [], changed: [], moved, references: [] }
    : { added: fresh, changed, moved, references };
}

/** One commit that ties a file to a record. */
export interface CommitTie {
  commit: string;
  /** It added the file. Otherwise it changed the file. */
  addsFile: boolean;
  how: 'names' | 'adds' | 'edits';
  /** The record that it names or writes, which may have been superseded since. */
  record: DecisionRecord;
  /** 1 for a small commit that adds the file for this record alone. */
  weight: number;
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

  // An id means the log nearest to the file, which is the same for all files of a folder.
  const recordsOf = memoize((folder: string) =>
    memoize(({ added, changed, references }: Commit) => ({
      names: unique(
        references
          .map((clues) => anywhere(resolveReference(logs, `${folder}/file`.replace(/^\//, ''), clues)))
          .flatMap(({ kind, records }) => (kind === 'record' ? records : [])),
      ),
      adds: added.flatMap((path) => recordAt.get(path) ?? []),
      edits: changed.flatMap((path) => recordAt.get(path) ?? []),
    })),
  );

  return memoize((path: string) => {
    const names = [...namesOf(path)];
    const own = unique(names.flatMap((name) => writers.get(name) ?? []));
    const ties = own.flatMap((commit) => {
      const addsFile = names.some((name) => commit.added.includes(name));
      const size = Math.max(commit.added.length + commit.changed.length, FEW_FILES) / FEW_FILES;
      // A file that changes often is in many commits by chance.
      const chances = addsFile ? 1 : own.length;
      const found = recordsOf(logs.logs.length > 1 ? folderOf(path) : '')(commit);
      return (['names', 'adds', 'edits'] as const).flatMap((how) =>
        found[how].map((record): CommitTie => {
          const weight = WEIGHT[how] / Math.sqrt(size * chances * found[how].length);
          return { commit: commit.id, addsFile, how, record, weight };
        }),
      );
    });
    const byRecord = new Map<DecisionRecord, CommitTie[]>();
    for (const tie of ties.sort((a, b) => b.weight - a.weight || compareText(a.commit, b.commit)))
      for (const current of inForceFor(logs, tie.record)) addTo(byRecord, current, tie);
    return byRecord;
  });
}
