import { sep } from 'node:path';
import { shellWord } from '../base/escape.js';
import { joinPath } from '../base/paths.js';
import type { Notes } from '../base/remedy.js';
import type { Draft } from '../repo/draft.js';
import { HOW_TO_GET, START, scriptLines, startLines } from './our-lines.js';
import type { Project } from './project.js';

/** What `init` is going to do. A manager adds to it. */
export interface Plan {
  project: Project;
  /** Files of the work tree, and of a hooks folder that may lie outside it. */
  draft: Draft;
  /** The hooks to write `--hooks` into. */
  consent: readonly string[];
  /** The files that call adr-guard. One that is not `standalone` is read by husky's shell, and needs no run bit. */
  hookFiles: { path: string; standalone: boolean }[];
  /** Steps that follow the writing of the files. Each may return something for the user to do. */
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
 * Where the project has adr-guard installed, as the path of one of its files from the root. A clone that has not
 * installed it yet gives the same answer as the others, since that goes into tracked files.
 */
export function installedFile(project: Project, file: string): string | undefined {
  const { has, packageFolder, isDependency, usesModernYarn } = project;
  if (packageFolder === undefined) return undefined;
  const places = [packageFolder, ''].map((folder) => joinPath(folder, `node_modules/${file}`));
  return places.find(has) ?? (isDependency && !usesModernYarn ? places[0] : undefined);
}

/** How a hook, which runs in the root, calls adr-guard. Never through npx, which costs 14 Node starts. */
export function guardCommand(project: Project, binsAreOnPath: boolean): string {
  const { has, packageFolder } = project;
  const bin = installedFile(project, '.bin/adr-guard');
  if (bin) return binsAreOnPath && bin.startsWith('node_modules/') ? 'adr-guard' : shellWord(bin);
  const isPnp = packageFolder !== undefined && [packageFolder, ''].some((folder) => has(joinPath(folder, '.pnp.cjs')));
  return isPnp ? `yarn ${packageFolder && `--cwd ${shellWord(packageFolder)} `}run adr-guard` : 'adr-guard';
}

/** A push over ssh or http gets a short PATH, and none of the user's profile. */
function serverCommand({ bin }: Project): string {
  const [node, script] = [process.execPath, bin].map((path) => shellWord(path.split(sep).join('/')));
  return `"$(command -v ${node} || echo node)" ${script}`;
}

/** A server has no `START`: where it cannot check a push, it refuses it. */
export function hookLines({ project, consent }: Plan, hook: string, binsAreOnPath: boolean): string[] {
  const { repository, isDependency } = project;
  const command = repository.isBare ? serverCommand(project) : `${START} ${guardCommand(project, binsAreOnPath)}`;
  return [
    ...(repository.isBare ? [] : startLines(HOW_TO_GET[isDependency ? 'dependency' : 'global'])),
    ...scriptLines(hook).map((line) => line.replace(`adr-guard ${hook}`, () => hookCall(hook, command, consent))),
  ];
}
