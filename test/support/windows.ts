import { execFileSync } from 'node:child_process';
import { join, sep } from 'node:path';

export const IS_WINDOWS = process.platform === 'win32';

/** Windows takes forward slashes too, and in a shell command they need no quotes. */
export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** Where Git for Windows keeps sh and its tools. They must come before Windows' own `find`, `sort` and `bash`. */
export const SHELL_FOLDERS = IS_WINDOWS
  ? [join(execFileSync('git', ['--exec-path'], { encoding: 'utf8' }).trim(), '../../../usr/bin')]
  : [];

/** What a program on Windows cannot do without, with the user's folders in this home. */
export function systemVariables(home: string): NodeJS.ProcessEnv {
  if (!IS_WINDOWS) return {};
  const { SystemRoot, ComSpec, PATHEXT, TEMP, TMP } = process.env;
  const folders = { USERPROFILE: home, APPDATA: `${home}/AppData/Roaming`, LOCALAPPDATA: `${home}/AppData/Local` };
  return { SystemRoot, ComSpec, PATHEXT, TEMP, TMP, ...folders };
}
