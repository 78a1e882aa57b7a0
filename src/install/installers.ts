import { spawnSync } from 'node:child_process';
import { delimiter, isAbsolute, join } from 'node:path';
import { shorten, squeeze } from '../base/prose.js';
import {
  absoluteFolders,
  findProgram,
  isExecutable,
  pathVariable,
  systemEnvironment,
  systemFolders,
} from '../repo/programs.js';
import type { Project } from './project.js';

// The other programs that `init` and `doctor` start. None of them came with the clone.

/** `recorded` is where a hook file says that it was. */
export function findTool(project: Project, name: string, recorded?: string): string | undefined {
  const { root, env } = project.repository;
  const bins = [project.packageFolder ?? '', ''].map((folder) => join(root, folder, 'node_modules', '.bin'));
  const candidates = [...bins, ...absoluteFolders(env)].map((folder) => findProgram(name, [folder]));
  if (recorded && isAbsolute(recorded) && isExecutable(recorded)) candidates.push(recorded);
  return candidates.find((program) => program && !project.cameWithClone(program));
}

export interface ToolResult {
  isOk: boolean;
  stdout: string;
  /** The start of all that it said, on one line. */
  output: string;
}

const TIMEOUT_MS = 60_000;

export const gist = (output: string): string => shorten(squeeze(output), 300);

/** `folders` take the place of PATH. */
export function runTool(project: Project, program: string, args: readonly string[], folders?: string[]): ToolResult {
  const { root, env: given } = project.repository;
  const isSound = (folder: string): boolean =>
    !['git', 'node'].some((name) => project.cameWithClone(join(folder, name)));
  const path = (folders ?? systemFolders(given)).filter(isSound);
  const env = systemEnvironment({ ...given, [pathVariable(given)]: path.join(delimiter) });
  const shell = program.endsWith('.cmd');
  const options = { cwd: root, env, encoding: 'utf8', input: '', shell, timeout: TIMEOUT_MS } as const;
  const { status, stdout, stderr, error } = shell
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), options)
    : spawnSync(program, args, options);
  return { isOk: status === 0, stdout, output: gist(`${stdout ?? ''} ${stderr ?? error?.message}`) };
}

/** Has another hook manager install its hooks. Gives what is left for the user to do when it cannot. */
export function runInstaller(project: Project, name: string, args: readonly string[]): string | undefined {
  const command = `\`${[name, ...args].join(' ')}\``;
  const program = findTool(project, name);
  if (!program) return `${name} was not found; install it, then run ${command}`;
  const { isOk, output } = runTool(project, program, args);
  return isOk ? undefined : `${command} failed: ${output}`;
}
