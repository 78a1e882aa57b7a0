import { groupBy, only } from '../../base/collections.js';
import { folderOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { Clues } from '../../record/references/reference.js';

/** `content` is the id of its blob, and is empty for an empty file. */
interface DiffedFile {
  path: string;
  content: string;
}

export interface CommitDiff {
  added: DiffedFile[];
  changed: string[];
  deleted: DiffedFile[];
}

/** What is kept of a commit. It depends on the commit alone. */
export interface CommitFacts {
  added: string[];
  changed: string[];
  /** A numbered document that is deleted has moved to ''. */
  moved: [from: string, to: string][];
  /** Those in its message. */
  references: Clues[];
}

export type Commit = CommitFacts & { id: string };

/** A larger commit is a sweep, such as a reformatting, and says nothing of any one file. */
const MOST_FILES = 300;

export const numberAt = (path: string): number | null => (isDocument(path) ? nameAtPath(path).number : null);

/** What a moved file may have kept, surest first. None takes a look at its text. */
const KEPT: ((file: DiffedFile) => string)[] = [
  ({ content }) => content,
  ...[1, 2, 3, 4, 5].map(
    (names) =>
      ({ path }: DiffedFile) =>
        path.split('/').slice(-names).join('/'),
  ),
  ({ path }) => (numberAt(path) === null ? '' : nameAtPath(path).slug),
  ({ path }) => (numberAt(path) === null ? '' : `${folderOf(path)} ${numberAt(path)}`),
];

export function commitFacts({ added, changed, deleted }: CommitDiff, references: Clues[]): CommitFacts {
  const finders = (added.length && deleted.length ? KEPT : []).map((keyOf) => {
    const byKey = groupBy(deleted, keyOf);
    return (file: DiffedFile) => (keyOf(file) ? only(byKey.get(keyOf(file)))?.path : undefined);
  });
  const moved: CommitFacts['moved'] = [];
  const fresh: string[] = [];
  for (const file of added) {
    const from = finders.reduce<string | undefined>((found, find) => found ?? find(file), undefined);
    if (from) moved.push([from, file.path]);
    else fresh.push(file.path);
  }
  const left = new Set(moved.map(([from]) => from));
  for (const { path } of deleted) if (!left.has(path) && numberAt(path) !== null) moved.push([path, '']);
  return fresh.length + changed.length > MOST_FILES
    ? { added: [], changed: [], moved, references: [] }
    : { added: fresh, changed, moved, references };
}
