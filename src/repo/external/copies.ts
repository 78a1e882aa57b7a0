import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../../base/errors.js';
import { OBJECT_ID } from '../git/refs.js';
import { COPIES_FOLDER } from '../watch.js';

// The storage for fetched external repositories. Each pair of URL and ref has a folder, with one bare repository (a
// "copy") per commit and a file that names the current one. A copy never changes, so reading needs no lock.

export interface RemoteLogSource {
  url: string;
  ref?: string | undefined;
}

export interface Copy {
  commit: string;
  /** The object id that the ref pointed to. For an annotated tag, this is the tag's id and not the commit's. */
  tip: string;
  /** When a fetch last confirmed this commit, in milliseconds since 1970. */
  fetchedAt: number;
}

export const CURRENT = 'current';

/** Makes a folder name from the parts. It is a hash because a URL may contain an access token. */
export const keyOf = (...parts: (string | undefined)[]): string =>
  createHash('sha1').update(parts.join('\0')).digest('hex').slice(0, 16);

export const folderFor = (commonDir: string, { url, ref }: RemoteLogSource): string =>
  join(commonDir, COPIES_FOLDER, keyOf(url, ref));

/** Returns the current copy. Undefined if it is missing or damaged, in which case the next fetch replaces it. */
export function currentCopy(folder: string): Copy | undefined {
  const copy = orElse(undefined, (): Copy => JSON.parse(readFileSync(join(folder, CURRENT), 'utf8')));
  return OBJECT_ID.test(copy?.commit ?? '') && existsSync(join(folder, copy?.commit ?? '', 'HEAD')) ? copy : undefined;
}

/** The environment variables that git sets to point a hook at its repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES))$/i;

/** Returns the environment without git's repository variables, for running git in another repository. */
export function withoutRepositoryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLE.test(name)));
}
