import { join } from 'node:path';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { callsGuard, splitAtBlocks } from './blocks.js';
import { parseManagerConfig, withJsonValue, withTomlBlock } from './config-files.js';
import { addPlainHook } from './git-hooks.js';
import { diagnoseHook } from './health/hook.js';
import { isLefthookHook } from './health/lefthook.js';
import { addToHook, removeFromFile, startFile } from './hook-files.js';
import { runInstaller } from './installers.js';
import { isWrittenByHand } from './own-hooks.js';
import { guardCommand, type HookManager, hookLines } from './plan.js';
import { activeHooks, type Project } from './project.js';
import { withYamlBlock } from './yaml-blocks.js';

const SCRIPT = 'adr-guard.sh';

type Config = { source_dir?: unknown } & Record<string, { scripts?: object } | null | undefined>;

const configIn = (text: string, file: string): Config => (parseManagerConfig(text, file) ?? {}) as Config;
const isJson = (file: string): boolean => /\.jsonc?$/.test(file);

export function lefthookScript({ read, lefthookConfig }: Project, hook: string): string {
  const folder = lefthookConfig && configIn(read(lefthookConfig), lefthookConfig).source_dir;
  return `${folder && typeof folder === 'string' ? folder.replace(/\/$/, '') : '.lefthook'}/${hook}/${SCRIPT}`;
}

function withScript(text: string, file: string, hook: string): string {
  const entry = { runner: 'sh', ...(hook === 'pre-push' && { use_stdin: true }) };
  if (isJson(file)) return withJsonValue(text, [hook, 'scripts', SCRIPT], entry);
  if (file.endsWith('.toml')) return withTomlBlock(text, { [hook]: { scripts: { [SCRIPT]: entry } } });
  const keys = Object.entries(entry).map(([key, value]) => `  ${key}: ${value}`);
  return withYamlBlock(text, [hook, 'scripts'], [`${SCRIPT}:`, ...keys]);
}

/** JSON has no comments to mark our lines, so the entry goes by its name, with the keys that held nothing else. */
function withoutJsonScript(text: string, file: string, hook: string): string {
  const jobs = configIn(text, file)[hook];
  if (!jobs?.scripts || !(SCRIPT in jobs.scripts)) return text;
  const depth = Object.keys(jobs.scripts).length > 1 ? 3 : Object.keys(jobs).length > 1 ? 2 : 1;
  return withJsonValue(text, [hook, 'scripts', SCRIPT].slice(0, depth), undefined);
}

/** Scripts rather than `run` jobs: lefthook skips a job when its own list of files is empty. */
export const lefthookManager: HookManager = {
  install(plan) {
    const { project, draft, consent, steps, notes } = plan;
    const { lefthookConfig: file = 'lefthook.yml', hooksFolder } = project;
    startFile(plan, file, '');
    const written = configIn(draft.text(file), file);
    // lefthook moves aside the hook that it finds, for each one that its config names.
    const byHand = activeHooks(hooksFolder).filter((hook) => isWrittenByHand(project, hook));
    const plain: string[] = HOOK_NAMES.filter((hook) => byHand.includes(hook) && !written[hook]);
    for (const hook of byHand.filter((name) => plain.includes(name) || written[name]))
      notes.add(
        plain.includes(hook)
          ? remedy`lefthook would put your own ${hook} hook out of use, so adr-guard is added to that, and each clone must run ${action('init')}`
          : `${file} names ${hook}, so lefthook moves your own hook to ${hook}.old, where it does not run`,
      );
    for (const hook of plain) addPlainHook(plan, hook);
    const managed = HOOK_NAMES.filter((hook) => !plain.includes(hook));
    for (const hook of managed) {
      const text = draft.text(file);
      const hasScript = SCRIPT in (written[hook]?.scripts ?? {});
      if (!hasScript && callsGuard(splitAtBlocks(text).theirs, hook)) {
        if (diagnoseHook(project, hook).state !== 'fault') continue;
        notes.add(`a script now runs the ${hook} check, so the job in ${file} that calls adr-guard can go`);
      }
      const call = hookLines(hook, guardCommand(project, false), consent);
      addToHook(plan, lefthookScript(project, hook), { hook, call, standalone: true });
      if (!hasScript) draft.edit(file, () => withScript(text, file, hook));
    }
    if (!managed.every((hook) => isLefthookHook(project.read(join(hooksFolder, hook))))) {
      steps.push({ describe: 'run `lefthook install`', run: () => runInstaller(project, 'lefthook', ['install']) });
    }
  },

  uninstall(plan) {
    const { project, draft } = plan;
    const file = project.lefthookConfig;
    if (!file) return;
    for (const hook of HOOK_NAMES) {
      const script = lefthookScript(project, hook);
      removeFromFile(plan, script);
      if (isJson(file) && !draft.exists(script)) draft.edit(file, (text) => withoutJsonScript(text, file, hook));
    }
    removeFromFile(plan, file);
  },
};
