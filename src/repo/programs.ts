import { statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

export function isExecutable(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return Boolean(stats?.isFile()) && (process.platform === 'win32' || ((stats?.mode ?? 0) & 0o100) !== 0);
}

export function pathFolders(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? '').split(delimiter).filter(Boolean);
}

export function findProgram(name: string, folders: readonly string[]): string | undefined {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(isExecutable);
}

/** Windows looks in the working folder before PATH, and would run a `git.exe` that the repository holds. */
export function systemProgram(name: string, env: NodeJS.ProcessEnv): string {
  if (process.platform !== 'win32') return name;
  const file = `${name}.exe`;
  const candidates = pathFolders(env)
    .filter(isAbsolute)
    .map((folder) => join(folder, file));
  return candidates.find(isExecutable) ?? join(env.SystemRoot ?? 'C:\\Windows', 'System32', file);
}
