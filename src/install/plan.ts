import { shellWord } from '../base/escape.js';
import { joinPath } from '../base/paths.js';
import type { Notes } from '../base/remedy.js';
import type { Draft } from '../repo/draft.js';
import { scriptLines } from './our-lines.js';
import type { Project } from './project.js';

/** What `init` is going to do. A manager adds to it. */
export interface Plan {
  project: Project;
  /** Files of the work tree, and of a hooks folder that may lie outside it. */
  draft: Draft;
  /** The hooks to write `--hooks` into. */
  consent: readonly string[];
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

export function hookLines(hook: string, command: string, consent: readonly string[]): string[] {
  return scriptLines(hook).map((line) => line.replace(`adr-guard ${hook}`, () => hookCall(hook, command, consent)));
}

/** How a hook, which runs in the root, calls adr-guard. Never through npx, which costs 14 Node starts. */
export function guardCommand({ has, packageFolder, repository, bin }: Project, binsAreOnPath: boolean): string {
  // A push over ssh or http gets a short PATH, and none of the user's profile.
  if (repository.isBare) return `"$(command -v ${shellWord(process.execPath)} || echo node)" ${shellWord(bin)}`;
  if (packageFolder === undefined) return 'adr-guard';

  const folders = [packageFolder, ''];
  const home = folders.find((folder) => has(joinPath(folder, 'node_modules/.bin/adr-guard')));
  if (home === undefined && folders.some((folder) => has(joinPath(folder, '.pnp.cjs')))) {
    return `yarn ${packageFolder && `--cwd ${shellWord(packageFolder)} `}run adr-guard`;
  }
  return home === undefined || (home === '' && binsAreOnPath)
    ? 'adr-guard'
    : shellWord(joinPath(home, 'node_modules/.bin/adr-guard'));
}
