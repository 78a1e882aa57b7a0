import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { shellWord } from '../base/escape.js';
import { folderOf, nameOf } from '../base/paths.js';
import { shorten } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES, type HookName } from '../repo/config/settings.js';
import { splitAtBlocks } from './blocks.js';
import { parseManagerConfig, withTomlBlock } from './config-files.js';
import { findTool, runInstaller } from './external-programs.js';
import { type FrameworkConfig, frameworkOf, isGuardHook, readFrameworkConfig, stagesOf } from './framework-config.js';
import { addPlainHook } from './git-hooks.js';
import { createIfMissing, removeFromFile, withoutOurBlocks } from './hook-files.js';
import { DEFAULT_STAGES, frameworkEntry, frameworkTable, frameworkYaml } from './our-lines.js';
import type { HookManager, Plan } from './plan.js';
import { guardCommand, hookCall, installedFile } from './plan.js';
import { FRAMEWORK_CONFIGS, hookPath, type Project } from './project.js';
import { isTeamHook } from './team-hooks.js';
import { withYamlBlock } from './yaml-blocks.js';

const YAML_CONFIG = '.pre-commit-config.yaml';

const installedBy = (project: Project, hook: string): string | undefined => frameworkOf(project.readHook(hook));

/** Returns "pre-commit" or "prek": the one that this clone already uses, or else the one that is installed. */
export function frameworkName(project: Project): string {
  if (project.frameworkConfig?.endsWith('.toml')) return 'prek';
  const inUse = HOOK_NAMES.map((hook) => installedBy(project, hook)).find(Boolean);
  return inUse ?? ['pre-commit', 'prek'].find((name) => findTool(project, name)) ?? 'pre-commit';
}

/** The ids of the team's hooks that would start to run if the framework were installed for this stage. */
function teamHooksStartedAt({ hooks, default_stages }: FrameworkConfig, stage: HookName): string[] {
  return hooks
    .filter((entry) => !HOOK_NAMES.some((hook) => isGuardHook(entry, hook)))
    .filter(
      ({ stages, isLocal }) => stagesOf(stages ?? (isLocal ? default_stages : undefined))?.includes(stage) ?? true,
    )
    .map(({ id = '' }) => id);
}

/** Reads the configs in sub-folders, whose hooks prek also runs. */
function nestedConfigs({ files, read }: Project): FrameworkConfig[] {
  return [...files]
    .filter((path) => folderOf(path) && FRAMEWORK_CONFIGS.includes(nameOf(path)))
    .map((path) => readFrameworkConfig(read(path), path))
    .flatMap((config) => (config instanceof UserError ? [] : config));
}

const EMPTY_REPOS_LIST = /^repos: *\[ *\]/m;

function withEntries(text: string, file: string, { project, consent }: Plan, hooks: readonly HookName[]): string {
  // Call the script through Node. On Windows the file in `.bin` is a shell script, which the framework cannot start.
  const script = installedFile(project, 'adr-guard/dist/bin.cjs');
  const command = script ? `node ${shellWord(script)}` : guardCommand(project, false);
  const entries = hooks.map((hook) => frameworkEntry(hook, hookCall(hook, command, consent)));
  if (file.endsWith('.toml')) return withTomlBlock(text, frameworkTable(entries));
  return withYamlBlock(text.replace(EMPTY_REPOS_LIST, 'repos:'), ['repos'], frameworkYaml(entries));
}

function withList(text: string, file: string, key: string, items: readonly string[]): string {
  return file.endsWith('.toml')
    ? withTomlBlock(text, { [key]: items })
    : withYamlBlock(text, [], [`${key}: [${items.join(', ')}]`]);
}

const REPOS_KEY = /^repos:/m;

/** Matches a `default_install_hook_types` line that lists this hook. */
const hookTypesListing = (hook: string): RegExp => new RegExp(`hook_types.*${hook}`);

/**
 * Installs through pre-commit or prek. A team's hook without `stages` runs at every installed stage, and a hook from
 * another repository may set stages in its manifest, which `default_stages` cannot override. Where installing a stage
 * would start such hooks, adr-guard gets an ordinary git hook and the framework is not installed.
 */
export const preCommitManager: HookManager = {
  install(plan) {
    const { project, draft, steps, notes } = plan;
    const file = project.frameworkConfig ?? YAML_CONFIG;
    const name = frameworkName(project);
    createIfMissing(plan, file, '');
    const previousBlocks = splitAtBlocks(draft.text(file)).ours;
    draft.edit(file, (text) => withoutOurBlocks(text, file));
    const theirs = readFrameworkConfig(draft.text(file), file);
    if (theirs instanceof UserError) throw theirs;
    const configs = [theirs, ...nestedConfigs(project)];
    const listed = theirs.default_install_hook_types;
    const teamHooksStartedBy = (hook: HookName): string[] =>
      hook === 'pre-commit' || listed?.includes(hook)
        ? []
        : configs.flatMap((config) => teamHooksStartedAt(config, hook));
    const viaFramework = HOOK_NAMES.filter((hook) => !teamHooksStartedBy(hook).length);
    const missing = HOOK_NAMES.filter((hook) => !theirs.hooks.some((entry) => isGuardHook(entry, hook)));
    if (missing.length) draft.edit(file, (text) => withEntries(text, file, plan, missing));

    if (!listed && viaFramework.length > 1) {
      // With `default_install_hook_types`, a teammate's `pre-commit install` sets up all of these hooks. With
      // `default_stages`, a hook that the team adds later does not also run on merges and pushes.
      draft.edit(file, (text) => withList(text, file, 'default_install_hook_types', viaFramework));
      if (!theirs.default_stages && theirs.hooks.every(({ stages }) => stages))
        draft.edit(file, (text) => withList(text, file, 'default_stages', DEFAULT_STAGES));
    }
    const unlisted = viaFramework.filter((hook) => listed && !listed.includes(hook));
    if (unlisted.length)
      notes.add(`for teammates to get every hook, add ${unlisted.join(' and ')} to \`default_install_hook_types\``);

    const outsideFramework = HOOK_NAMES.filter((hook) => !viaFramework.includes(hook));
    const viaGit = outsideFramework.filter((hook) => !installedBy(project, hook));
    for (const hook of viaGit) addPlainHook(plan, hook);
    const startedIds = shorten(unique(outsideFramework.flatMap(teamHooksStartedBy)).join(', '), 200);
    if (viaGit.length)
      notes.add(
        remedy`${name} would run your own hooks (${startedIds}) at ${viaGit.join(' and ')} too, so git calls adr-guard directly for those, and each clone must run ${action('init')}; give your hooks \`stages\` to avoid this`,
      );
    const installedByUs = outsideFramework.filter(
      (hook) => !viaGit.includes(hook) && hookTypesListing(hook).test(previousBlocks),
    );
    if (installedByUs.length)
      notes.add(
        remedy`your own hooks (${startedIds}) run at ${installedByUs.join(' and ')} too; to stop that, run \`${name} uninstall${installedByUs.map((hook) => ` --hook-type ${hook}`).join('')}\`, and then ${action('init')}`,
      );

    // Add to the team's hand-written hooks directly. The framework would rename them to `<hook>.legacy`, which breaks a
    // script that depends on its own name.
    const handWritten = viaFramework.filter((hook) => isTeamHook(project, hook) && !installedBy(project, hook));
    for (const hook of handWritten) addPlainHook(plan, hook);
    // Leave the remaining hook files to the framework. It regenerates them, and would discard anything that was added.
    const toInstall = viaFramework.filter((hook) => !handWritten.includes(hook) && !installedBy(project, hook));
    if (!toInstall.length) return;
    // Remove our block from those files first. The framework would keep calling it, so the check would run twice.
    for (const hook of toInstall) if (findTool(project, name)) removeFromFile(plan, hookPath(project, hook));
    const config = name === 'pre-commit' && file !== YAML_CONFIG ? ['--config', file] : [];
    const args = ['install', ...config, ...toInstall.flatMap((hook) => ['--hook-type', hook])];
    steps.push({ describe: `run \`${name} ${args.join(' ')}\``, run: () => runInstaller(project, name, args) });
  },

  uninstall(plan) {
    const { draft } = plan;
    for (const file of FRAMEWORK_CONFIGS) {
      removeFromFile(plan, file);
      // If our entry was the only one, `repos:` is now null in YAML, and must be written as an empty list.
      const isNull = (text: string): boolean => (parseManagerConfig(text, file) as { repos?: unknown }).repos === null;
      if (draft.changes().some(({ to }) => to === file))
        draft.edit(file, (text) => (isNull(text) ? text.replace(REPOS_KEY, 'repos: []') : text));
    }
  },
};
