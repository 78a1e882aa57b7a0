import { groupBy, only } from '../../base/collections.js';
import { folderOf } from '../../base/paths.js';
import { isDocument } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { ReferenceClues } from '../../record/references/reference.js';

/** A file in a commit's diff. `content` is its blob id, or '' for an empty file. */
interface DiffedFile {
  path: string;
  content: string;
}

export interface CommitDiff {
  added: DiffedFile[];
  changed: string[];
  deleted: DiffedFile[];
}

/** The cached summary of a commit. It depends on nothing but the commit. */
export interface CommitFacts {
  added: string[];
  changed: string[];
  /** The files that moved. A deleted numbered document is listed as a move to ''. */
  moved: [from: string, to: string][];
  /** The references in the commit message. */
  references: ReferenceClues[];
}

export type CommitWithFacts = CommitFacts & { id: string };

/** A commit with more files than this is a bulk change, such as a reformatting, and says nothing about any one file. */
const MOST_FILES = 300;

export const numberAt = (path: string): number | null => (isDocument(path) ? nameAtPath(path).number : null);

/**
 * Keys for pairing a deleted file with an added one as a move, most reliable first: the blob id, the end of the path,
 * the slug, and the number. None needs the file's text.
 */
const MOVE_KEYS: ((file: DiffedFile) => string)[] = [
  ({ content }) => content,
  ...[1, 2, 3, 4, 5].map(
    (names) =>
      ({ path }: DiffedFile) =>
        path.split('/').slice(-names).join('/'),
  ),
  ({ path }) => (numberAt(path) === null ? '' : nameAtPath(path).slug),
  ({ path }) => (numberAt(path) === null ? '' : `${folderOf(path)} ${numberAt(path)}`),
];

export function commitFacts({ added, changed, deleted }: CommitDiff, references: ReferenceClues[]): CommitFacts {
  const finders = (added.length && deleted.length ? MOVE_KEYS : []).map((keyOf) => {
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
