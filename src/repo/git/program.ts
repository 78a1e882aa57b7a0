import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { UserError } from '../../base/errors.js';
import { cleanPath, joinPath, leavesRoot } from '../../base/paths.js';
import { findProgram, systemEnvironment, systemFolders } from '../programs.js';

const gitPrograms = new Map<string, string>();

/**
 * Finds the git executable on PATH. PATH may include a folder inside the clone, as with direnv. A `git` in such a
 * folder is used only if the repository does not track it.
 */
export function gitProgram(root: string, env: NodeJS.ProcessEnv): string {
  const folders = systemFolders(env);
  const key = [resolve(root), ...folders].join('\0');
  const known = gitPrograms.get(key);
  if (known) return known;
  const fromRoot = (path: string): string =>
    cleanPath(relative(realpathSync.native(root), realpathSync.native(dirname(path))));
  const inside: string[] = [];
  let outside: string | undefined;
  for (const folder of folders) {
    const found = outside ? undefined : findProgram('git', [folder], ['.exe']);
    if (found && leavesRoot(fromRoot(found))) outside = found;
    else if (found) inside.push(found);
  }
  const isTracked = (path: string): boolean => {
    const args = ['--literal-pathspecs', 'ls-files', '--', joinPath(fromRoot(path), basename(path))];
    return Boolean(outside && spawnSync(outside, args, { cwd: root, env: systemEnvironment(env) }).stdout?.length);
  };
  const program = inside.find((path) => !isTracked(path)) ?? outside;
  if (!program) throw new UserError('git was not found', 'install git, or add its folder to PATH as an absolute path');
  gitPrograms.set(key, program);
  return program;
}
