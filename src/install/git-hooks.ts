import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { isExecutable } from '../repo/programs.js';
import { addToHook, removeFromFile } from './hook-files.js';
import { type HookManager, hookLines } from './plan.js';
import { guardCommand, hookPath, isHuskyActive } from './project.js';

/** Plain hook files, in `.git/hooks` or wherever `core.hooksPath` points. */
export const gitManager: HookManager = {
  install(plan) {
    const { project, draft, consent, notes } = plan;
    if (isHuskyActive(project))
      throw new UserError(
        'husky runs the hooks here, and rewrites the folder that git reads them from',
        remedy`run ${action('init', '--manager', 'husky')}`,
      );
    for (const hook of HOOK_NAMES) {
      const path = join(project.hooksFolder, hook);
      if (draft.presenceOf(hookPath(project, hook)) === 'on disk' && !isExecutable(path)) {
        throw new UserError(
          `${path} is not executable, so git does not run it`,
          remedy`make it executable or remove it, then run ${action('init')} again`,
        );
      }
      const call = hookLines(hook, guardCommand(project, false), consent);
      addToHook(plan, hookPath(project, hook), { hook, call, standalone: true });
    }
    if (!project.hooksPath && draft.changes().length)
      notes.add(remedy`git does not clone .git/hooks, so each clone must run ${action('init')}`);
  },

  uninstall(plan) {
    if (!isHuskyActive(plan.project)) for (const hook of HOOK_NAMES) removeFromFile(plan, hookPath(plan.project, hook));
  },
};
