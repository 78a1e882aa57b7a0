import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** This user's own place, outside every repository. */
export function stateFolder(env: NodeJS.ProcessEnv): string {
  const chosen = env.XDG_STATE_HOME || (process.platform === 'win32' && env.LOCALAPPDATA);
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.local', 'state'), 'adr-guard');
}
