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

// Finds and runs the external programs that `init` and `doctor` need. For safety, a program that the repository tracks
// is never run.

/** Finds a program in `node_modules/.bin`, on PATH, or at `recorded`, which is a path taken from a hook file. */
export function findTool(project: Project, name: string, recorded?: string): string | undefined {
  const { root, env } = project.repository;
  const bins = [project.packageFolder ?? '', ''].map((folder) => join(root, folder, 'node_modules', '.bin'));
  const candidates = [...bins, ...absoluteFolders(env)].map((folder) => findProgram(name, [folder]));
  if (recorded && isAbsolute(recorded) && isExecutable(recorded)) candidates.push(recorded);
  return candidates.find((program) => program && !project.isTrackedByGit(program));
}

interface ToolResult {
  isOk: boolean;
  stdout: string;
  /** The start of stdout and stderr together, on one line, for use in messages. */
  output: string;
}

const TIMEOUT_MS = 60_000;

export const outputSummary = (output: string): string => shorten(squeeze(output), 300);

/**
 * Runs a program in the repository root, with `folders` as PATH if they are given. A folder in which the repository
 * tracks a `git` or `node` is removed from PATH.
 */
export function runTool(project: Project, program: string, args: readonly string[], folders?: string[]): ToolResult {
  const { root, env: given } = project.repository;
  const isSafe = (folder: string): boolean =>
    !['git', 'node'].some((name) => project.isTrackedByGit(join(folder, name)));
  const path = (folders ?? systemFolders(given)).filter(isSafe);
  const env = systemEnvironment({ ...given, [pathVariable(given)]: path.join(delimiter) });
  const shell = program.endsWith('.cmd');
  const options = { cwd: root, env, encoding: 'utf8', input: '', shell, timeout: TIMEOUT_MS } as const;
  const { status, stdout, stderr, error } = shell
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), options)
    : spawnSync(program, args, options);
  return { isOk: status === 0, stdout, output: outputSummary(`${stdout ?? ''} ${stderr ?? error?.message}`) };
}

/** Runs a hook manager's own install command. Returns a note for the user if that fails, or undefined on success. */
export function runInstaller(project: Project, name: string, args: readonly string[]): string | undefined {
  const command = `\`${[name, ...args].join(' ')}\``;
  const program = findTool(project, name);
  if (!program) return `${name} was not found; install it, then run ${command}`;
  const { isOk, output } = runTool(project, program, args);
  return isOk ? undefined : `${command} failed: ${output}`;
}
