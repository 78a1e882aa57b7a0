import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { codeOf } from '../base/errors.js';

/** True if the path is an executable file. False also if it cannot be checked, as in a folder without permission. */
export function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    if (process.platform !== 'win32') accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the key under which `env` has this variable. Windows ignores the case of variable names, but a copy of the
 * environment does not, and Git's sh passes some names in upper case.
 */
export function variableNamed(env: NodeJS.ProcessEnv, name: string): string {
  const isIt = (other: string): boolean => other.toUpperCase() === name.toUpperCase();
  return (process.platform === 'win32' && Object.keys(env).find(isIt)) || name;
}

export const pathVariable = (env: NodeJS.ProcessEnv): string => variableNamed(env, 'PATH');

/**
 * Returns the absolute folders on PATH. Empty and relative entries are dropped, since they would point into the clone.
 */
export function absoluteFolders(env: NodeJS.ProcessEnv): string[] {
  return (env[pathVariable(env)] ?? '/usr/bin:/bin')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));
}

const PROJECT_BIN_FOLDER = /[\\/]node_modules[\\/]\.bin[\\/]?$/;

/** Returns the folders on PATH except `node_modules/.bin`, which npx and `npm run` add. */
export function systemFolders(env: NodeJS.ProcessEnv): string[] {
  return absoluteFolders(env).filter((folder) => !PROJECT_BIN_FOLDER.test(folder));
}

/**
 * Returns an environment whose PATH has only system folders, for a program that starts others by name (git starts
 * filters). It also stops Windows from searching the working folder first.
 */
export function systemEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = systemFolders(env).join(delimiter) || '/dev/null';
  return { ...env, [pathVariable(env)]: folders, NoDefaultCurrentDirectoryInExePath: '1' };
}

export function findProgram(name: string, folders: readonly string[], endings = ['.exe', '.cmd']): string | undefined {
  const names = process.platform === 'win32' ? endings.map((ending) => name + ending) : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(isExecutable);
}

/** True if a process with this id exists. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
