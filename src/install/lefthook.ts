import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../base/errors.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { callsGuard, splitAtBlocks } from './blocks.js';
import { parseManagerConfig, withJsonValue, withTomlBlock } from './config-files.js';
import { findTool, runInstaller, runTool } from './external-programs.js';
import { addPlainHook } from './git-hooks.js';
import { diagnoseHook } from './health/hook.js';
import { isLefthookHook, mergedConfig } from './health/lefthook.js';
import { addToHook, createIfMissing, removeFromFile } from './hook-files.js';
import { lefthookEntry, lefthookTable, lefthookYaml, LEFTHOOK_SCRIPT as SCRIPT } from './our-lines.js';
import type { HookManager } from './plan.js';
import { activeHooks, hookPath, type Project } from './project.js';
import { isTeamHook } from './team-hooks.js';
import { withYamlBlock } from './yaml-blocks.js';

type WrittenLefthookConfig = { source_dir?: unknown } & Record<
  string,
  { scripts?: Record<string, unknown> } | null | undefined
>;

const configIn = (text: string, file: string): WrittenLefthookConfig =>
  (parseManagerConfig(text, file) ?? {}) as WrittenLefthookConfig;
const JSON_EXTENSION = /\.jsonc?$/;

const isJson = (file: string): boolean => JSON_EXTENSION.test(file);

export function lefthookScript({ read, lefthookConfig }: Project, hook: string): string {
  const folder = lefthookConfig && configIn(read(lefthookConfig), lefthookConfig).source_dir;
  return `${folder && typeof folder === 'string' ? folder.replace(/\/$/, '') : '.lefthook'}/${hook}/${SCRIPT}`;
}

function withScript(text: string, file: string, hook: string): string {
  if (isJson(file)) return withJsonValue(text, [hook, 'scripts', SCRIPT], lefthookEntry(hook));
  if (file.endsWith('.toml')) return withTomlBlock(text, lefthookTable(hook));
  return withYamlBlock(text, [hook, 'scripts'], lefthookYaml(hook));
}

/**
 * Removes our script's entry from a JSON config, along with any parent keys that become empty. JSON has no comments to
 * use as markers, so the entry is found by its name.
 */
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

/**
 * The lefthook versions (up to 2.2) that may overwrite `prepare-commit-msg` without a backup, even if the config does
 * not name that hook.
 */
const WRITES_EXTRA_HOOK = /^(?:[01]\.|2\.[0-2]\.)/;

/**
 * Returns the `hooks` whose files lefthook would overwrite. It does that on install, and after each change to its
 * config.
 */
function hooksOverwritten(project: Project, written: WrittenLefthookConfig, hooks: readonly string[]): string[] {
  const program = hooks.length ? findTool(project, 'lefthook') : undefined;
  const merged = program && mergedConfig(project, program);
  const config: Record<string, unknown> = { ...written, ...(typeof merged === 'object' && merged) };
  const hasExtraHook = program && WRITES_EXTRA_HOOK.test(runTool(project, program, ['version']).stdout);
  // Remote configs are fetched by the first `lefthook install`. Until then, assume that they may name any hook.
  const isUnknown = config.remotes && !project.has(join(project.repository.commonDir, 'info/lefthook-remotes'));
  return hooks.filter((hook) => hook in config || isUnknown || (hasExtraHook && hook === 'prepare-commit-msg'));
}

/**
 * Adds adr-guard to lefthook as scripts and not as `run` jobs, because lefthook skips a `run` job when its list of
 * changed files is empty.
 */
export const lefthookManager: HookManager = {
  install(plan) {
    const { project, draft, steps, notes } = plan;
    const { lefthookConfig: file = 'lefthook.yml', hooksFolder } = project;
    createIfMissing(plan, file, '');
    const written = configIn(draft.text(file), file);
    const teamHooks = activeHooks(hooksFolder).filter((hook) => isTeamHook(project, hook));
    const overwritten = hooksOverwritten(project, written, teamHooks);
    const withoutLefthook: string[] = HOOK_NAMES.filter(
      (hook) => teamHooks.includes(hook) && !overwritten.includes(hook),
    );
    for (const hook of withoutLefthook) {
      addPlainHook(plan, hook);
      notes.add(
        remedy`lefthook would stop your own ${hook} hook from running, so adr-guard is added to that hook, and each clone must run ${action('init')}`,
      );
    }
    const managed = HOOK_NAMES.filter((hook) => !withoutLefthook.includes(hook));
    for (const hook of managed) {
      const text = draft.text(file);
      const hasScript = SCRIPT in (written[hook]?.scripts ?? {});
      if (!hasScript && callsGuard(splitAtBlocks(text).theirs, hook)) {
        if (diagnoseHook(project, hook).state !== 'fault') continue;
        notes.add(`a script now runs the ${hook} check, so the job in ${file} that calls adr-guard can be removed`);
      }
      addToHook(plan, lefthookScript(project, hook), hook);
      if (!hasScript) draft.edit(file, () => withScript(text, file, hook));
    }
    if (!managed.every((hook) => isLefthookHook(project.readHook(hook)))) {
      steps.push({ describe: 'run `lefthook install`', run: () => runInstaller(project, 'lefthook', ['install']) });
    }
    if (overwritten.length && (steps.length || draft.changes().some(({ to }) => to === file)))
      throw new UserError(
        `lefthook would replace ${overwritten.map((hook) => hookPath(project, hook)).join(' and ')}, so nothing was changed`,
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
