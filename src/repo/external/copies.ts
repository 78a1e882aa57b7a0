import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orElse } from '../../base/errors.js';
import { OBJECT_ID } from '../git/refs.js';
import { COPIES_FOLDER } from '../watch.js';

// Where `fetch` keeps the external repositories. Each address and ref has a folder, which holds one bare repository for each
// commit, and a file that says which is current. A copy is never changed, so a reader needs no lock.

export interface Source {
  url: string;
  ref?: string | undefined;
}

export interface Copy {
  commit: string;
  /** What the ref pointed at, which for a tag is not the commit. */
  tip: string;
  /** When the source was last seen to have it, in milliseconds since 1970. */
  fetchedAt: number;
}

export const CURRENT = 'current';

/** A hash, since the address may hold a token. */
export const keyOf = (...parts: (string | undefined)[]): string =>
  createHash('sha1').update(parts.join('\0')).digest('hex').slice(0, 16);

export const folderFor = (commonDir: string, { url, ref }: Source): string =>
  join(commonDir, COPIES_FOLDER, keyOf(url, ref));

/** A damaged one is as good as none, and the next fetch replaces it. */
export function currentCopy(folder: string): Copy | undefined {
  const copy = orElse(undefined, (): Copy => JSON.parse(readFileSync(join(folder, CURRENT), 'utf8')));
  return OBJECT_ID.test(copy?.commit ?? '') && existsSync(join(folder, copy?.commit ?? '', 'HEAD')) ? copy : undefined;
}

/** The variables by which git tells a hook of its repository. */
const OF_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES))$/i;

/** For git in another repository. */
export function elsewhere(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !OF_REPOSITORY.test(name)));
}
