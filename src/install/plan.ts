import { sep } from 'node:path';
import { shellWord } from '../base/escape.js';
import { joinPath } from '../base/paths.js';
import type { Notes } from '../base/remedy.js';
import type { EditDraft } from '../repo/draft.js';
import { HOW_TO_GET, START_FUNCTION, scriptLines, startLines } from './our-lines.js';
import type { Project } from './project.js';

/** Everything that `init` is going to do. Each `HookManager` adds its edits and steps to the plan. */
export interface Plan {
  project: Project;
  /** The planned file edits, in the work tree and in the hooks folder, which may be outside the work tree. */
  draft: EditDraft;
  /** The hooks whose call gets `--hooks`, which runs the operator commands without asking. */
  consent: readonly string[];
  /**
   * The hook files that call adr-guard. A file that is not `standalone` is run by husky's shell, so it need not be
   * executable.
   */
  hookFiles: { path: string; standalone: boolean }[];
  /** The actions to run after the files are written. Each may return a note about what the user still has to do. */
  steps: { describe: string; run(): string | undefined }[];
  notes: Notes;
}

export interface HookManager {
  install(plan: Plan): void;
  uninstall(plan: Plan): void;
}

export function hookCall(hook: string, command: string, consent: readonly string[]): string {
  return `${command} ${hook}${consent.includes(hook) ? ' --hooks' : ''}`;
}

/**
 * Returns the path of `node_modules/<file>` from the repository root, or undefined if adr-guard is not installed there.
 * If adr-guard is a dependency that is not installed yet, it returns the expected path, because the result goes into
 * tracked files and must be the same in every clone.
 */
export function installedFile(project: Project, file: string): string | undefined {
  const { has, packageFolder, isDependency, usesModernYarn } = project;
  if (packageFolder === undefined) return undefined;
  const places = [packageFolder, ''].map((folder) => joinPath(folder, `node_modules/${file}`));
  return places.find(has) ?? (isDependency && !usesModernYarn ? places[0] : undefined);
}

/**
 * The command with which a hook calls adr-guard from the repository root. It never uses npx, which takes as long as
 * starting Node 14 times.
 */
export function guardCommand(project: Project, binsAreOnPath: boolean): string {
  const { has, packageFolder } = project;
  const bin = installedFile(project, '.bin/adr-guard');
  if (bin) return binsAreOnPath && bin.startsWith('node_modules/') ? 'adr-guard' : shellWord(bin);
  const isPnp = packageFolder !== undefined && [packageFolder, ''].some((folder) => has(joinPath(folder, '.pnp.cjs')));
  return isPnp ? `yarn ${packageFolder && `--cwd ${shellWord(packageFolder)} `}run adr-guard` : 'adr-guard';
}

/**
 * The command for a server's hook. It uses absolute paths, because a push over ssh or http runs with a minimal PATH and
 * without the user's shell profile.
 */
function serverCommand({ bin }: Project): string {
  const [node, script] = [process.execPath, bin].map((path) => shellWord(path.split(sep).join('/')));
  return `"$(command -v ${node} || echo node)" ${script}`;
}

/**
 * The lines of our block in a hook file. A server does not use `START_FUNCTION`, which lets a hook pass if adr-guard is
 * missing: a server must refuse a push that it cannot check.
 */
export function hookLines({ project, consent }: Plan, hook: string, binsAreOnPath: boolean): string[] {
  const { repository, isDependency } = project;
  const command = repository.isBare
    ? serverCommand(project)
    : `${START_FUNCTION} ${guardCommand(project, binsAreOnPath)}`;
  return [
    ...(repository.isBare ? [] : startLines(HOW_TO_GET[isDependency ? 'dependency' : 'global'])),
    ...scriptLines(hook).map((line) => line.replace(`adr-guard ${hook}`, () => hookCall(hook, command, consent))),
  ];
}
