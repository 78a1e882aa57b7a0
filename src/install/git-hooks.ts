import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import { isExecutable } from '../base/programs.js';
import { HOOK_NAMES } from '../rules/settings.js';
import { addToHook, removeFromFile } from './hook-files.js';
import { type HookManager, hookLines } from './plan.js';
import { guardCommand, isHuskyActive } from './project.js';

/** Plain hook files, in `.git/hooks` or wherever `core.hooksPath` points. */
export const gitManager: HookManager = {
  install({ project, hooksDraft, consent, notes }) {
    if (isHuskyActive(project))
      throw new UserError(
        'husky runs the hooks here, and rewrites the folder that git reads them from',
        'run `adr-guard init --manager husky`',
      );
    for (const hook of HOOK_NAMES) {
      const path = join(project.hooksFolder, hook);
      if (hooksDraft.exists(hook) && !isExecutable(path)) {
        throw new UserError(
          `${path} is not executable, so git does not run it`,
          'make it executable or remove it, then run `adr-guard init` again',
        );
      }
      const call = hookLines(hook, guardCommand(project, false), consent);
      addToHook(hooksDraft, hook, { hook, call, standalone: true });
    }
    if (!project.hooksPath && hooksDraft.changes().length)
      notes.push('git does not clone .git/hooks, so each clone must run `adr-guard init`');
  },

  uninstall({ project, hooksDraft }) {
    if (!isHuskyActive(project)) for (const hook of HOOK_NAMES) removeFromFile(hooksDraft, hook);
  },
};
