import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { catchUserError, UserError } from '../base/errors.js';
import { pastedPath } from '../base/pasted-path.js';
import { action, remedy } from '../base/remedy.js';
import { isExecutable } from '../repo/programs.js';
import { configuredRoutes } from './health/hook.js';
import { addToHook, removeFromFile } from './hook-files.js';
import type { HookManager, Plan } from './plan.js';
import { defaultHooksFolder, hookPath, isHuskyActive } from './project.js';

/**
 * Adds adr-guard to a hook file that git runs directly, without a hook manager. By default the file is in git's current
 * hooks folder.
 */
export function addPlainHook(plan: Plan, hook: string, path = hookPath(plan.project, hook)): void {
  const { project, draft } = plan;
  const file = resolve(project.repository.root, path);
  if (path === hookPath(project, hook) && draft.presenceOf(path) === 'on disk' && !isExecutable(file)) {
    throw new UserError(
      `${file} is not executable, so git does not run it`,
      remedy`make it executable or remove it, then run ${action('init')} again`,
    );
  }
  addToHook(plan, path, hook);
}

/**
 * Adds adr-guard to a tracked hooks folder that git does not use, such as `.githooks`. Git is not pointed at the
 * folder, because that would run code from the repository without consent. Returns the hooks whose active file is
 * already a link into that folder.
 */
function addToUnusedFolder(plan: Plan, folder: string): string[] {
  const { project, notes } = plan;
  const real = (path: string): string =>
    project.has(path) ? realpathSync(resolve(project.repository.root, path)) : path;
  const use = `\`git config core.hooksPath ${pastedPath(folder)}\``;
  const added = project.hooks.filter((hook) => {
    const refusal = catchUserError(() => addPlainHook(plan, hook, `${folder}/${hook}`));
    if (refusal)
      notes.add(remedy`${folder}/${hook} could not be edited; make it run ${action(hook)} before you use it`);
    return !refusal;
  });
  notes.add(`git does not use the tracked hooks in ${folder}; adr-guard is in those too, for anyone who runs ${use}`);
  return added.filter((hook) => real(join(project.hooksFolder, hook)) === real(`${folder}/${hook}`));
}

const IN_NPX_CACHE = /[\\/]_npx[\\/]/;

/** Installs without a hook manager: as hook files in `.git/hooks`, or in the folder that `core.hooksPath` names. */
export const gitManager: HookManager = {
  install(plan) {
    const { project, draft, notes } = plan;
    const { hooks, hooksPath, unusedHooksFolder, repository } = project;
    if (isHuskyActive(project))
      throw new UserError(
        'husky runs the hooks here, and rewrites the folder that git reads them from',
        remedy`run ${action('init', '--manager', 'husky')}`,
      );
    const linked = unusedHooksFolder ? addToUnusedFolder(plan, unusedHooksFolder) : [];
    for (const hook of hooks)
      if (!linked.includes(hook) && !configuredRoutes(project, hook).some(({ state }) => state === 'ok'))
        addPlainHook(plan, hook);
    if (!hooksPath && !unusedHooksFolder && !repository.isBare && draft.changes().length)
      notes.add(remedy`git does not clone .git/hooks, so each clone must run ${action('init')}`);
    if (repository.isBare && IN_NPX_CACHE.test(project.bin))
      notes.add(
        remedy`the hook calls a copy in npx's cache; install adr-guard globally, and run ${action('init')} again`,
      );
  },

  uninstall(plan) {
    const { project } = plan;
    for (const hook of project.hooks) {
      // The pre-commit framework renames an existing hook to `<hook>.legacy`, so our block may be there.
      if (!isHuskyActive(project))
        for (const name of [hook, `${hook}.legacy`]) removeFromFile(plan, hookPath(project, name));
      if (project.hooksPath)
        removeFromFile(plan, hookPath({ ...project, hooksFolder: defaultHooksFolder(project) }, hook));
      if (project.unusedHooksFolder) removeFromFile(plan, `${project.unusedHooksFolder}/${hook}`);
    }
  },
};
