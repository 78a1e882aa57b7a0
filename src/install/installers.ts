import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { squeeze } from '../base/prose.js';
import { findProgram, pathFolders } from '../repo/programs.js';
import type { Project } from './project.js';

/** Has another hook manager install its hooks. Gives what is left for the user to do when it cannot. */
export function runInstaller(project: Project, name: string, args: readonly string[]): string | undefined {
  const command = `\`${[name, ...args].join(' ')}\``;
  const bins = join(project.repository.root, project.packageFolder ?? '', 'node_modules', '.bin');
  const program = findProgram(name, [bins, ...pathFolders(project.repository.env)]);
  if (!program) return `${name} was not found; install it, then run ${command}`;
  const shell = program.endsWith('.cmd');
  const options = { cwd: project.repository.root, encoding: 'utf8', shell } as const;
  const { status, stdout, stderr } = spawnSync(shell ? `"${program}"` : program, args, options);
  return status === 0 ? undefined : `${command} failed: ${squeeze(`${stdout ?? ''} ${stderr ?? ''}`).slice(0, 300)}`;
}
