import { UserError } from '../../base/errors.js';
import { shorten } from '../../base/prose.js';
import { OBJECT_ID } from './refs.js';

export interface PushedRef {
  localRef: string;
  /** The id of the pushed object, or a revision name if the caller gave no id. */
  local: string;
  /** The name of the remote. Absent in a push to a URL. */
  remoteName?: string;
  remoteRef: string;
  /** The id that the ref has on the remote before the push. Undefined for a new ref. */
  remote: string | undefined;
}

const isZero = (id: string): boolean => /^0+$/.test(id);

/** Parses a hook's stdin, where git gives one line per ref. Deleted refs are left out. */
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

/**
 * Parses the input of pre-push. Fields are taken from the right, since the local ref is as typed and may contain
 * spaces.
 */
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

/** Reads the pushed ref from environment variables. The pre-commit framework sets them, as it consumes stdin itself. */
export function pushedRefFromFramework(env: NodeJS.ProcessEnv): PushedRef[] {
  const local = env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH;
  if (!local) return [];
  const localRef = env.PRE_COMMIT_LOCAL_BRANCH || local;
  return [{ localRef, local, remoteRef: env.PRE_COMMIT_REMOTE_BRANCH || localRef, remote: env.PRE_COMMIT_FROM_REF }];
}
