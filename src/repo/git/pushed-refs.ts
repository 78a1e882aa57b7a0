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

/** Git gives a line for each ref. Deletions are left out. */
function parseRefs(input: string, hook: string, fields: string, toRef: (words: string[]) => PushedRef): PushedRef[] {
  return input
    .split('\n')
    .filter((line) => line.trim())
    .flatMap((line) => {
      const ref = toRef(line.trim().split(' '));
      const { localRef, local, remote = '' } = ref;
      if (!localRef || !OBJECT_ID.test(local) || !OBJECT_ID.test(remote))
        throw new UserError(
          `${hook} cannot read this line of its input: ${shorten(line, 200)}`,
          `git gives one line per ref: ${fields}`,
        );
      return isZero(local) ? [] : { ...ref, remote: isZero(remote) ? undefined : remote };
    });
}

/** Reads from the right, since the local ref is whatever the user typed. */
export function parsePushedRefs(input: string): PushedRef[] {
  return parseRefs(input, 'pre-push', 'local ref, local id, remote ref, remote id', (words) => {
    const [local = '', remoteRef = '', remote] = words.slice(-3);
    return { localRef: words.slice(0, -3).join(' '), local, remoteRef, remote };
  });
}

export function parseReceivedRefs(input: string): PushedRef[] {
  return parseRefs(input, 'pre-receive', 'old id, new id, ref', ([remote, local = '', ref = '']) => ({
    localRef: ref,
    local,
    remoteRef: ref,
    remote,
  }));
}

/** The pre-commit framework reads stdin itself, and describes one pushed ref in the environment. */
export function pushedRefFromFramework(env: NodeJS.ProcessEnv): PushedRef[] {
  const local = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  if (!local) return [];
  const localRef = env.PRE_COMMIT_LOCAL_BRANCH || local;
  return [{ localRef, local, remoteRef: env.PRE_COMMIT_REMOTE_BRANCH || localRef, remote: env.PRE_COMMIT_FROM_REF }];
}
