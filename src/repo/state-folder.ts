import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** Returns the folder for this user's adr-guard state, which is outside every repository. */
export function stateFolder(env: NodeJS.ProcessEnv): string {
  const chosen = env.XDG_STATE_HOME || (process.platform === 'win32' && env.LOCALAPPDATA);
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), '.local', 'state'), 'adr-guard');
}
