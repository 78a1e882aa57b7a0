import { UserError } from '../../base/errors.js';
import { shorten } from '../../base/prose.js';
import { OBJECT_ID } from './refs.js';

export interface PushedRef {
  localRef: string;
  /** An id, or a revision where the caller gave no id. */
  local: string;
  /** Absent in a push by URL. */
  remoteName?: string;
  remoteRef: string;
  /** Absent for a new ref. */
  remote: string | undefined;
}

const isZero = (id: string): boolean => /^0+$/.test(id);

/** Reads git's lines from the right, since the local ref is whatever the user typed. Deletions are left out. */
export function parsePushedRefs(input: string): PushedRef[] {
  return input
    .split('\n')
    .filter((line) => line.trim())
    .flatMap((line) => {
      const words = line.trim().split(' ');
      const [local = '', remoteRef = '', remote = ''] = words.slice(-3);
      if (words.length < 4 || !OBJECT_ID.test(local) || !OBJECT_ID.test(remote)) {
        throw new UserError(
          `pre-push cannot read this line of its input: ${shorten(line, 200)}`,
          'git gives one line per ref: local ref, local id, remote ref, remote id',
        );
      }
      return isZero(local)
        ? []
        : { localRef: words.slice(0, -3).join(' '), local, remoteRef, remote: isZero(remote) ? undefined : remote };
    });
}

/** The pre-commit framework reads stdin itself, and describes one pushed ref in the environment. */
export function pushedRefFromFramework(env: NodeJS.ProcessEnv): PushedRef[] {
  const local = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  if (!local) return [];
  const localRef = env.PRE_COMMIT_LOCAL_BRANCH || local;
  return [{ localRef, local, remoteRef: env.PRE_COMMIT_REMOTE_BRANCH || localRef, remote: env.PRE_COMMIT_FROM_REF }];
}
