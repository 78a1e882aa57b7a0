import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { callsGuard, splitAtBlocks } from './blocks.js';
import { parseManagerConfig, withJsonValue, withTomlBlock } from './config-files.js';
import { addPlainHook } from './git-hooks.js';
import { diagnoseHook } from './health/hook.js';
import { isLefthookHook, mergedConfig } from './health/lefthook.js';
import { addToHook, removeFromFile, startFile } from './hook-files.js';
import { findTool, runInstaller, runTool } from './installers.js';
import { lefthookEntry, lefthookTable, lefthookYaml, LEFTHOOK_SCRIPT as SCRIPT } from './our-lines.js';
import { isTeamHook } from './own-hooks.js';
import type { HookManager } from './plan.js';
import { activeHooks, hookPath, type Project } from './project.js';
import { withYamlBlock } from './yaml-blocks.js';

type Config = { source_dir?: unknown } & Record<string, { scripts?: Record<string, unknown> } | null | undefined>;

const configIn = (text: string, file: string): Config => (parseManagerConfig(text, file) ?? {}) as Config;
const isJson = (file: string): boolean => /\.jsonc?$/.test(file);

export function lefthookScript({ read, lefthookConfig }: Project, hook: string): string {
  const folder = lefthookConfig && configIn(read(lefthookConfig), lefthookConfig).source_dir;
  return `${folder && typeof folder === 'string' ? folder.replace(/\/$/, '') : '.lefthook'}/${hook}/${SCRIPT}`;
}

function withScript(text: string, file: string, hook: string): string {
  if (isJson(file)) return withJsonValue(text, [hook, 'scripts', SCRIPT], lefthookEntry(hook));
  if (file.endsWith('.toml')) return withTomlBlock(text, lefthookTable(hook));
  return withYamlBlock(text, [hook, 'scripts'], lefthookYaml(hook));
}

/** JSON has no comments to mark our lines, so the entry goes by its name, with the keys that held nothing else. */
function withoutJsonScript(text: string, file: string, hook: string): string {
  const jobs = configIn(text, file)[hook];
  if (!jobs?.scripts || !(SCRIPT in jobs.scripts)) return text;
  if (!isDeepStrictEqual(jobs.scripts[SCRIPT], lefthookEntry(hook)))
    throw new UserError(
      `its entry for ${SCRIPT} under ${hook} has settings of yours, which would be lost`,
      'delete that entry yourself',
    );
  const depth = Object.keys(jobs.scripts).length > 1 ? 3 : Object.keys(jobs).length > 1 ? 2 : 1;
  return withJsonValue(text, [hook, 'scripts', SCRIPT].slice(0, depth), undefined);
}

/** Versions that may write a `prepare-commit-msg` of their own, whatever the config names, and keep no copy. */
const WRITES_EXTRA_HOOK = /^(?:[01]\.|2\.[0-2]\.)/;

/** Those of these hooks whose files lefthook replaces, when it is installed and after each change to its config. */
function takenOver(project: Project, written: Config, hooks: readonly string[]): string[] {
  const program = hooks.length ? findTool(project, 'lefthook') : undefined;
  const merged = program && mergedConfig(project, program);
  const config: Record<string, unknown> = { ...written, ...(typeof merged === 'object' && merged) };
  const hasExtraHook = program && WRITES_EXTRA_HOOK.test(runTool(project, program, ['version']).stdout);
  // The first install fetches the remote configs, which may name any hook.
  const isUnknown = config.remotes && !project.has(join(project.repository.commonDir, 'info/lefthook-remotes'));
  return hooks.filter((hook) => hook in config || isUnknown || (hasExtraHook && hook === 'prepare-commit-msg'));
}

/** Scripts rather than `run` jobs: lefthook skips a job when its own list of files is empty. */
export const lefthookManager: HookManager = {
  install(plan) {
    const { project, draft, steps, notes } = plan;
    const { lefthookConfig: file = 'lefthook.yml', hooksFolder } = project;
    startFile(plan, file, '');
    const written = configIn(draft.text(file), file);
    const teamHooks = activeHooks(hooksFolder).filter((hook) => isTeamHook(project, hook));
    const endangered = takenOver(project, written, teamHooks);
    const plain: string[] = HOOK_NAMES.filter((hook) => teamHooks.includes(hook) && !endangered.includes(hook));
    for (const hook of plain) {
      addPlainHook(plan, hook);
      notes.add(
        remedy`lefthook would put your own ${hook} hook out of use, so adr-guard is added to that, and each clone must run ${action('init')}`,
      );
    }
    const managed = HOOK_NAMES.filter((hook) => !plain.includes(hook));
    for (const hook of managed) {
      const text = draft.text(file);
      const hasScript = SCRIPT in (written[hook]?.scripts ?? {});
      if (!hasScript && callsGuard(splitAtBlocks(text).theirs, hook)) {
        if (diagnoseHook(project, hook).state !== 'fault') continue;
        notes.add(`a script now runs the ${hook} check, so the job in ${file} that calls adr-guard can go`);
      }
      addToHook(plan, lefthookScript(project, hook), hook);
      if (!hasScript) draft.edit(file, () => withScript(text, file, hook));
    }
    if (!managed.every((hook) => isLefthookHook(project.readHook(hook)))) {
      steps.push({ describe: 'run `lefthook install`', run: () => runInstaller(project, 'lefthook', ['install']) });
    }
    if (endangered.length && (steps.length || draft.changes().some(({ to }) => to === file)))
      throw new UserError(
        `lefthook would put ${endangered.map((hook) => hookPath(project, hook)).join(' and ')} out of use, so nothing was changed`,
        remedy`move what it runs into a job in lefthook's config and delete the file, or run ${action('init', '--manager', 'git')} to add adr-guard without lefthook`,
      );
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
