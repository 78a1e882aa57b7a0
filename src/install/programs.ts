import { spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { squeeze } from '../base/text.js';
import { isExecutable, type Project } from './project.js';

function searchPath({ repository, packageFolder = '' }: Project): string[] {
  return [
    join(repository.root, packageFolder, 'node_modules', '.bin'),
    ...(process.env.PATH ?? '').split(delimiter),
  ].filter(Boolean);
}

export function findProgram(name: string, folders: readonly string[]): string | undefined {
  const names = process.platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(isExecutable);
}

/** Has another hook manager install its hooks. Gives what is left for the user to do when it cannot. */
export function runInstaller(project: Project, name: string, args: readonly string[]): string | undefined {
  const command = `\`${[name, ...args].join(' ')}\``;
  const program = findProgram(name, searchPath(project));
  if (!program) return `${name} was not found; install it, then run ${command}`;
  const shell = program.endsWith('.cmd');
  const { status, stdout, stderr } = spawnSync(shell ? `"${program}"` : program, args, {
    cwd: project.repository.root,
    encoding: 'utf8',
    shell,
  });
  return status === 0 ? undefined : `${command} failed: ${squeeze(`${stdout ?? ''} ${stderr ?? ''}`).slice(0, 300)}`;
}
