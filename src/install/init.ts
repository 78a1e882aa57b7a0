import { join } from 'node:path';
import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { leavesRoot } from '../base/paths.js';
import { action, Notes, remedy } from '../base/remedy.js';
import { EditDraft } from '../repo/draft.js';
import { openWorkTree } from '../repo/work-tree.js';
import { pathFromRoot } from '../repo/workspace.js';
import { hasMarkers, splitAtBlocks } from './blocks.js';
import { gitManager } from './git-hooks.js';
import { removeFromFile } from './hook-files.js';
import { possibleHookFiles } from './hook-places.js';
import { hooksKeepingHuskyOff, huskyManager } from './husky.js';
import { hasLauncher, isLauncherCurrent, removeLauncher, writeLauncher } from './launcher.js';
import { lefthookManager, lefthookScript } from './lefthook.js';
import type { HookManager, Plan } from './plan.js';
import { frameworkName, preCommitManager } from './pre-commit-framework.js';
import { addPrepareScript, removePrepareScript } from './prepare-script.js';
import {
  FRAMEWORK_CONFIGS,
  hookPath,
  hooksAreOff,
  inspectProject,
  isHuskyActive,
  type Manager,
  type Project,
} from './project.js';
import { attributesFor, prepareForOtherSystems, reachesOtherClones, unstageRemovedHooks } from './shared-hooks.js';

const MANAGER_OF: Record<Manager, HookManager> = {
  husky: huskyManager,
  lefthook: lefthookManager,
  'pre-commit': preCommitManager,
  git: gitManager,
};

/**
 * Returns the hook manager that the repository already uses. If it uses none, the default is husky in a project with a
 * package.json, and `git` (no manager) elsewhere.
 */
export function detectManager(project: Project): Manager {
  const { has, hooksPath, huskyFolder, packageFolder, lefthookConfig, frameworkConfig, unusedHooksFolder } = project;
  if (isHuskyActive(project)) return 'husky';
  if (lefthookConfig) return 'lefthook';
  if (hooksPath) return 'git';
  if (frameworkConfig && !has(huskyFolder)) return 'pre-commit';
  if (!has(huskyFolder) && hasMarkers(project.read(hookPath(project, 'pre-commit')))) return 'git';
  // Avoid husky if the team tracks its own hooks folder, because both need `core.hooksPath`.
  return packageFolder === undefined || (unusedHooksFolder && !has(huskyFolder)) ? 'git' : 'husky';
}

export function managerName(project: Project, manager: Manager = detectManager(project)): string {
  if (manager === 'husky' && hooksKeepingHuskyOff(project).length) return 'git';
  return manager === 'pre-commit' ? frameworkName(project) : manager;
}

function emptyPlan(project: Project, consent: readonly string[]): Plan {
  const draft = new EditDraft(openWorkTree({ ...project.repository, repository: project.repository }));
  return { project, draft, consent, hookFiles: [], steps: [], notes: new Notes() };
}

/** True if git's hooks folder is outside this repository, so other repositories may use it too. */
function usesOutsideHooksFolder({ repository, hooksFolder }: Project): boolean {
  return [repository.root, repository.commonDir].every((folder) =>
    leavesRoot(pathFromRoot(folder, folder, hooksFolder)),
  );
}

/** Matches a call of this hook in one of our blocks. */
const callPattern = (hook: string): RegExp => new RegExp(`adr-guard\\S* ${hook}`);

/**
 * Returns the hooks whose installed call already has `--hooks`. When a teammate runs `init` without a flag, it must
 * neither remove `--hooks` from these nor add it to the others.
 */
function existingConsent(project: Project): string[] {
  const callOf = (hook: string): string | undefined => {
    const scripts = [project.hooksFolder, project.huskyFolder].map((folder) => join(folder, hook));
    const files = [...scripts, lefthookScript(project, hook), ...FRAMEWORK_CONFIGS];
    const lines = files.flatMap((file) => splitAtBlocks(project.read(file)).ours.split('\n'));
    const calls = lines.filter((line) => callPattern(hook).test(line));
    return calls.find((line) => line.includes(' --hooks')) ?? calls[0];
  };
  return project.hooks.filter((hook) => (callOf(hook) ?? callOf('pre-commit'))?.includes(' --hooks'));
}

function prepareForOtherMachines(plan: Plan): void {
  const { project, hookFiles, steps } = plan;
  prepareForOtherSystems(plan);
  if (project.isDependency && hookFiles.some(({ path }) => reachesOtherClones(project, path)))
    addPrepareScript(plan, 'install-launcher');
  // Inspect the project again, because an earlier step may have activated husky or regenerated its runner.
  const run = (): undefined => writeLauncher(inspectProject(project.repository, project));
  if (steps.length || !isLauncherCurrent(project))
    steps.push({ describe: 'record the paths of Node and adr-guard', run });
}

/** `withHooks` is undefined when neither `--hooks` nor `--no-hooks` is given. */
export function planInstall(project: Project, chosen: Manager | undefined, withHooks: boolean | undefined): Plan {
  const consent = withHooks === undefined ? existingConsent(project) : withHooks ? project.hooks : [];
  const manager = chosen ?? detectManager(project);
  if (project.repository.isBare && (withHooks || manager !== 'git'))
    throw new UserError(
      `a bare repository gets one plain git hook, which never runs operator commands`,
      remedy`run ${action('init')} with no flag`,
    );
  if (project.hooksPathScope === 'command' && !isHuskyActive(project) && !chosen)
    throw new UserError(
      `the environment sets core.hooksPath to ${project.hooksPath || 'nothing'}, which hides this repository's own hooks, so nothing was changed`,
      remedy`run ${action('init')} without it in GIT_CONFIG_COUNT or GIT_CONFIG_PARAMETERS, or with \`--manager git\` to add adr-guard there`,
    );
  if (hooksAreOff(project))
    throw new UserError(
      `core.hooksPath is ${project.hooksPath || 'empty'}, which turns hooks off, so nothing was changed`,
      remedy`unset it in the ${project.hooksPathScope} config, and run ${action('init')} again`,
    );
  if (manager === 'git' && !chosen && usesOutsideHooksFolder(project)) {
    throw new UserError(
      `core.hooksPath is ${project.hooksPath}, which other repositories may use too, so nothing was changed`,
      remedy`run ${action('init', '--manager', 'git')} to add adr-guard there, or unset core.hooksPath first`,
    );
  }
  const plan = emptyPlan(project, consent);
  MANAGER_OF[manager].install(plan);
  if (!project.repository.isBare) prepareForOtherMachines(plan);
  if (consent.length)
    plan.notes.add(
      "the hooks pass --hooks: the config's operator commands will run for every contributor without asking, and any branch that they check out can change those commands",
    );
  return plan;
}

export function planUninstall(project: Project, chosen: Manager | undefined): Plan {
  const plan = emptyPlan(project, []);
  const { git, ...others } = MANAGER_OF;
  for (const manager of Object.values(others)) manager.uninstall(plan);
  if (chosen === 'git' || !usesOutsideHooksFolder(project)) git.uninstall(plan);
  else if (project.hooks.some((hook) => hasMarkers(project.readHook(hook))))
    plan.notes.add(
      `adr-guard stays in ${project.hooksPath}, which other repositories may use too; add \`--manager git\` to take it out`,
    );
  for (const path of unique(possibleHookFiles(project).map(attributesFor)))
    if (reachesOtherClones(project, path) && plan.draft.presenceOf(path) === 'on disk') removeFromFile(plan, path);
  if (!project.repository.isBare) removePrepareScript(plan, 'install-launcher');
  unstageRemovedHooks(plan);
  if (hasLauncher(project))
    plan.steps.unshift({ describe: "remove this clone's launcher script", run: () => removeLauncher(project) });
  const manager = detectManager(project);
  if (manager === 'lefthook' || manager === 'pre-commit')
    plan.notes.add(`the hook files that ${managerName(project)} installed stay, and no longer call adr-guard`);
  return plan;
}
