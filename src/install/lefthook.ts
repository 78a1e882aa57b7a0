import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import { parseConfigText } from '../repo/config/load.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { callsGuard, splitAtBlocks } from './blocks.js';
import { addToHook, removeFromFile, startFile } from './hook-files.js';
import { runInstaller } from './installers.js';
import { type HookManager, hookLines } from './plan.js';
import { guardCommand, type Project } from './project.js';
import { withYamlBlock } from './yaml-blocks.js';

export function lefthookScript({ read, lefthookConfig = '' }: Project, hook: string): string {
  const config = /\.ya?ml$/.test(lefthookConfig) ? parseConfigText(read(lefthookConfig), lefthookConfig) : undefined;
  const folder = (config as { source_dir?: unknown } | undefined)?.source_dir;
  return `${typeof folder === 'string' ? folder.replace(/\/$/, '') : '.lefthook'}/${hook}/adr-guard.sh`;
}

/** Scripts rather than `run` jobs: lefthook skips a job when its own list of files is empty, as on a deletion. */
export const lefthookManager: HookManager = {
  install(plan) {
    const { project, draft, consent, steps } = plan;
    const { lefthookConfig: file = 'lefthook.yml', hooksFolder } = project;
    if (!/\.ya?ml$/.test(file))
      throw new UserError(
        `init can edit only a YAML config for lefthook, and not ${file}`,
        'add the three hooks by hand, as docs/hooks-and-ci.md shows',
      );
    startFile(plan, file, '');
    for (const hook of HOOK_NAMES) {
      const text = draft.text(file);
      if (callsGuard(splitAtBlocks(text).theirs, hook)) continue;
      const call = hookLines(hook, guardCommand(project, false), consent);
      addToHook(plan, lefthookScript(project, hook), { hook, call, standalone: true });
      const config = parseConfigText(text, file) as Record<string, { scripts?: object } | null>;
      const entry = ['adr-guard.sh:', '  runner: sh', ...(hook === 'pre-push' ? ['  use_stdin: true'] : [])];
      if (!('adr-guard.sh' in (config[hook]?.scripts ?? {})))
        draft.edit(file, () => withYamlBlock(text, [hook, 'scripts'], entry));
    }
    if (!HOOK_NAMES.every((hook) => project.read(join(hooksFolder, hook)).includes('lefthook'))) {
      steps.push({ describe: 'run `lefthook install`', run: () => runInstaller(project, 'lefthook', ['install']) });
    }
  },

  uninstall(plan) {
    const { project } = plan;
    if (!project.lefthookConfig) return;
    for (const path of [...HOOK_NAMES.map((hook) => lefthookScript(project, hook)), project.lefthookConfig])
      removeFromFile(plan, path);
  },
};
