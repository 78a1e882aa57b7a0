import { unique } from '../../base/collections.js';
import { folderOf } from '../../base/paths.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { haveSameFacts } from '../../record/same-facts.js';
import { smallBlobs } from '../../repo/git/blobs.js';
import type { GitPlace } from '../../repo/git/run.js';
import type { Watch } from '../../repo/watch.js';

type Changes = Watch['pending'];

/** A file with the content ids that it has had. One is empty where it was not there. */
export interface Versions {
  path: string;
  /** In the list, in HEAD and as staged, each once. */
  ids: string[];
  /** From the list's commit to the index. */
  before: string;
  after: string;
}

/** More are read sooner through the cache. */
const MOST_REWORDED = 10;

/** The files that have changed since the list's commit. `landed` leads from the list's commit to HEAD. */
export function versionsOf({ pending }: Watch, landed: Changes, staged: Changes): Versions[] {
  const [inList, inHead, next] = [pending, landed, staged].map(
    (changes) => new Map(changes.map(({ path, after }) => [path, after])),
  );
  const atStart = new Map([...staged, ...landed, ...pending].map(({ path, before }) => [path, before]));
  return Array.from(atStart, ([path, before]) => {
    const head = inHead?.get(path) ?? before;
    const after = next?.get(path) ?? head;
    return { path, before, after, ids: unique([inList?.get(path) ?? before, head, after]) };
  });
}

/** Whether each is a record that states the same in all its versions, so that no rule can tell them apart. */
export function areOnlyReworded(at: GitPlace, { records, holdsDecisions }: Watch, files: readonly Versions[]): boolean {
  const isKeptRecord = ({ path, ids }: Versions): boolean =>
    READ_FORMAT.test(path) &&
    records.folders.includes(folderOf(path)) &&
    !records.except.includes(path) &&
    !ids.includes('');
  if (files.length > MOST_REWORDED || !files.every(isKeptRecord)) return false;
  const blobs = smallBlobs(
    at,
    files.flatMap(({ ids }) => ids),
  );
  return files.every(({ path, ids }) => {
    const contents = ids.map((id) => blobs.get(id));
    return contents.every(Buffer.isBuffer) && haveSameFacts(path, contents, holdsDecisions);
  });
}
