import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { shellWord } from '../base/escape.js';
import { folderOf, nameOf } from '../base/paths.js';
import { shorten } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES, type HookName } from '../repo/config/settings.js';
import { splitAtBlocks } from './blocks.js';
import { parseManagerConfig, withTomlBlock } from './config-files.js';
import { type FrameworkConfig, frameworkOf, isGuardHook, readFrameworkConfig, stagesOf } from './framework-config.js';
import { addPlainHook } from './git-hooks.js';
import { removeFromFile, startFile, withoutOurs } from './hook-files.js';
import { findTool, runInstaller } from './installers.js';
import { DEFAULT_STAGES, frameworkEntry, frameworkTable, frameworkYaml } from './our-lines.js';
import { isTeamHook } from './own-hooks.js';
import type { HookManager, Plan } from './plan.js';
import { guardCommand, hookCall, installedFile } from './plan.js';
import { FRAMEWORK_CONFIGS, hookPath, type Project } from './project.js';
import { withYamlBlock } from './yaml-blocks.js';

const YAML_CONFIG = '.pre-commit-config.yaml';

const installedBy = (project: Project, hook: string): string | undefined => frameworkOf(project.readHook(hook));

/** The one of the two that this clone uses, or else has. */
export function frameworkName(project: Project): string {
  if (project.frameworkConfig?.endsWith('.toml')) return 'prek';
  const inUse = HOOK_NAMES.map((hook) => installedBy(project, hook)).find(Boolean);
  return inUse ?? ['pre-commit', 'prek'].find((name) => findTool(project, name)) ?? 'pre-commit';
}

/** The team's hooks that would start to run if the framework were installed for this stage. */
function wokenAt({ hooks, default_stages }: FrameworkConfig, stage: HookName): string[] {
  return hooks
    .filter((entry) => !HOOK_NAMES.some((hook) => isGuardHook(entry, hook)))
    .filter(
      ({ stages, isLocal }) => stagesOf(stages ?? (isLocal ? default_stages : undefined))?.includes(stage) ?? true,
    )
    .map(({ id = '' }) => id);
}

/** prek also runs the configs in sub-folders. */
function nestedConfigs({ files, read }: Project): FrameworkConfig[] {
  return [...files]
    .filter((path) => folderOf(path) && FRAMEWORK_CONFIGS.includes(nameOf(path)))
    .map((path) => readFrameworkConfig(read(path), path))
    .flatMap((config) => (config instanceof UserError ? [] : config));
}

function withEntries(text: string, file: string, { project, consent }: Plan, hooks: readonly HookName[]): string {
  // On Windows the file in `.bin` is a shell script, which the framework cannot start.
  const script = installedFile(project, 'adr-guard/dist/bin.cjs');
  const command = script ? `node ${shellWord(script)}` : guardCommand(project, false);
  const entries = hooks.map((hook) => frameworkEntry(hook, hookCall(hook, command, consent)));
  if (file.endsWith('.toml')) return withTomlBlock(text, frameworkTable(entries));
  return withYamlBlock(text.replace(/^repos: *\[ *\]/m, 'repos:'), ['repos'], frameworkYaml(entries));
}

function withList(text: string, file: string, key: string, items: readonly string[]): string {
  return file.endsWith('.toml')
    ? withTomlBlock(text, { [key]: items })
    : withYamlBlock(text, [], [`${key}: [${items.join(', ')}]`]);
}

/**
 * A hook that names no stages runs at every stage that is installed, and one from another repository may name them in
 * its manifest, where `default_stages` has no say. So such a stage gets a plain hook, and the framework is left out of it.
 */
export const preCommitManager: HookManager = {
  install(plan) {
    const { project, draft, steps, notes } = plan;
    const file = project.frameworkConfig ?? YAML_CONFIG;
    const name = frameworkName(project);
    startFile(plan, file, '');
    const earlier = splitAtBlocks(draft.text(file)).ours;
    draft.edit(file, (text) => withoutOurs(text, file));
    const theirs = readFrameworkConfig(draft.text(file), file);
    if (theirs instanceof UserError) throw theirs;
    const configs = [theirs, ...nestedConfigs(project)];
    const listed = theirs.default_install_hook_types;
    const wokenBy = (hook: HookName): string[] =>
      hook === 'pre-commit' || listed?.includes(hook) ? [] : configs.flatMap((config) => wokenAt(config, hook));
    const shared = HOOK_NAMES.filter((hook) => !wokenBy(hook).length);
    const missing = HOOK_NAMES.filter((hook) => !theirs.hooks.some((entry) => isGuardHook(entry, hook)));
    if (missing.length) draft.edit(file, (text) => withEntries(text, file, plan, missing));

    if (!listed && shared.length > 1) {
      // A teammate's plain `install` then sets these up, and a hook that is added later stays with the commit.
      draft.edit(file, (text) => withList(text, file, 'default_install_hook_types', shared));
      if (!theirs.default_stages && theirs.hooks.every(({ stages }) => stages))
        draft.edit(file, (text) => withList(text, file, 'default_stages', DEFAULT_STAGES));
    }
    const unlisted = shared.filter((hook) => listed && !listed.includes(hook));
    if (unlisted.length)
      notes.add(`for teammates to get every hook, add ${unlisted.join(' and ')} to \`default_install_hook_types\``);

    const apart = HOOK_NAMES.filter((hook) => !shared.includes(hook));
    const plain = apart.filter((hook) => !installedBy(project, hook));
    for (const hook of plain) addPlainHook(plan, hook);
    const woken = shorten(unique(apart.flatMap(wokenBy)).join(', '), 200);
    if (plain.length)
      notes.add(
        remedy`${name} would run your own hooks (${woken}) at ${plain.join(' and ')} too, so there git calls adr-guard itself, and each clone must run ${action('init')}; give those hooks \`stages\` to spare that`,
      );
    const ourDoing = apart.filter((hook) => !plain.includes(hook) && new RegExp(`hook_types.*${hook}`).test(earlier));
    if (ourDoing.length)
      notes.add(
        remedy`your own hooks (${woken}) run at ${ourDoing.join(' and ')} too; to end that, run \`${name} uninstall${ourDoing.map((hook) => ` --hook-type ${hook}`).join('')}\`, and then ${action('init')}`,
      );

    // The framework would give such a hook another name, by which it may no longer know what to do.
    const byHand = shared.filter((hook) => isTeamHook(project, hook) && !installedBy(project, hook));
    for (const hook of byHand) addPlainHook(plan, hook);
    // It writes its own hook files anew, with no regard to what was added to them.
    const handed = shared.filter((hook) => !byHand.includes(hook) && !installedBy(project, hook));
    if (!handed.length) return;
    // The framework would go on calling a plain hook of ours, and so check twice.
    for (const hook of handed) if (findTool(project, name)) removeFromFile(plan, hookPath(project, hook));
    const config = name === 'pre-commit' && file !== YAML_CONFIG ? ['--config', file] : [];
    const args = ['install', ...config, ...handed.flatMap((hook) => ['--hook-type', hook])];
    steps.push({ describe: `run \`${name} ${args.join(' ')}\``, run: () => runInstaller(project, name, args) });
  },

  uninstall(plan) {
    const { draft } = plan;
    for (const file of FRAMEWORK_CONFIGS) {
      removeFromFile(plan, file);
      // With our entry gone, the list may be empty, and that has to be written out.
      const isNull = (text: string): boolean => (parseManagerConfig(text, file) as { repos?: unknown }).repos === null;
      if (draft.changes().some(({ to }) => to === file))
        draft.edit(file, (text) => (isNull(text) ? text.replace(/^repos:/m, 'repos: []') : text));
    }
  },
};
