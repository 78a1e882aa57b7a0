import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** False too for what cannot be looked at, such as a path through a file or a closed folder. */
export function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    if (process.platform !== 'win32') accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Windows ignores the case of a name, and a copy of its variables does not. Git's sh passes on some in capitals. */
export function variableNamed(env: NodeJS.ProcessEnv, name: string): string {
  const isIt = (other: string): boolean => other.toUpperCase() === name.toUpperCase();
  return (process.platform === 'win32' && Object.keys(env).find(isIt)) || name;
}

export const pathVariable = (env: NodeJS.ProcessEnv): string => variableNamed(env, 'PATH');

/** An empty or relative entry of PATH means the working folder, which is the clone. */
export function absoluteFolders(env: NodeJS.ProcessEnv): string[] {
  return (env[pathVariable(env)] ?? '/usr/bin:/bin')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));
}

/** Without the project's own bins, which npx and `npm run` add. */
export function systemFolders(env: NodeJS.ProcessEnv): string[] {
  return absoluteFolders(env).filter((folder) => !/[\\/]node_modules[\\/]\.bin[\\/]?$/.test(folder));
}

/** For a program that starts others by name, as git starts a filter. Windows would look in the working folder first. */
export function systemEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = systemFolders(env).join(delimiter) || '/dev/null';
  return { ...env, [pathVariable(env)]: folders, NoDefaultCurrentDirectoryInExePath: '1' };
}

export function findProgram(name: string, folders: readonly string[], endings = ['.exe', '.cmd']): string | undefined {
  const names = process.platform === 'win32' ? endings.map((ending) => name + ending) : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(isExecutable);
}
