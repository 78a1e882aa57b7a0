import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { folderOf, nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { removeFolder } from '../repo/busy-files.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { git } from '../repo/git/run.js';
import { replaceBlocks, splitAtBlocks } from './blocks.js';
import { runTool } from './external-programs.js';
import { addPlainHook } from './git-hooks.js';
import { isLefthookHook } from './health/lefthook.js';
import { addToHook, containsOnlyOurBlock, removeFromFile } from './hook-files.js';
import { scriptLines } from './our-lines.js';
import type { HookManager } from './plan.js';
import { addPrepareScript, removePrepareScript } from './prepare-script.js';
import { activeHooks, defaultHooksFolder, isHuskyActive, type Project } from './project.js';
import { isTeamHook } from './team-hooks.js';

/** The names of the git hooks that husky supports. */
const HUSKY_HOOK =
  /^(?:pre-(?:commit|merge-commit|applypatch|rebase|push|auto-gc)|post-(?:commit|applypatch|rewrite|checkout|merge)|(?:prepare-commit|commit|applypatch)-msg)$/;

function scriptsInFolder({ repository, huskyFolder, files }: Project): string[] {
  const folder = join(repository.root, huskyFolder);
  const tracked = [...files].filter((path) => folderOf(path) === huskyFolder).map(nameOf);
  return unique([...(existsSync(folder) ? readdirSync(folder) : []), ...tracked]).filter((name) =>
    HUSKY_HOOK.test(name),
  );
}

/** The hooks in `.git/hooks`. Git stops running them once husky sets `core.hooksPath`. */
function hooksInGitFolder(project: Project): string[] {
  return activeHooks(defaultHooksFolder(project));
}

/**
 * True if a husky script forwards to the hook of the same name in `.git/hooks`. Earlier releases of adr-guard wrote
 * such scripts, and repositories may still have them.
 */
const forwardsToGitFolder = (script: string): boolean => script.includes('adr_guard_earlier');

/** The hooks in `.git/hooks` that no husky script forwards to, so they do not run while husky is active. */
export function unforwardedHooks(project: Project): string[] {
  return hooksInGitFolder(project).filter(
    (hook) => !forwardsToGitFolder(project.read(`${project.huskyFolder}/${hook}`)),
  );
}

/**
 * Returns the team's or lefthook's hooks in `.git/hooks`. If there are any, husky is not activated in this clone.
 * Forwarding to them from husky's scripts would not be enough, because `core.hooksPath` also applies on branches and in
 * worktrees that lack those scripts.
 */
export function hooksKeepingHuskyOff(project: Project): string[] {
  if (project.hooksPath) return [];
  return hooksInGitFolder(project).filter(
    (hook) => isTeamHook(project, hook) || isLefthookHook(project.readHook(hook)),
  );
}

/**
 * Runs husky's installer, which sets `core.hooksPath`. It gets its own process with a safe PATH, because it starts the
 * first `git` on PATH. Returns an error message, or undefined on success.
 */
export function activateHusky(project: Project): string | undefined {
  const bin = join(dirname(createRequire(import.meta.url).resolve('husky')), 'bin.js');
  const { isOk, stdout, output } = runTool(project, process.execPath, [bin, project.huskyFolder]);
  return isOk && !stdout ? undefined : `husky did not install the hooks: ${output}`;
}

export const huskyManager: HookManager = {
  install(plan) {
    const { project, notes, steps } = plan;
    const { hooksPath, huskyFolder, packageFolder } = project;
    const isActive = isHuskyActive(project);
    if (hooksPath && !isActive) {
      throw new UserError(
        `core.hooksPath is ${hooksPath}, and husky would stop the hooks there from running`,
        remedy`run ${action('init', '--manager', 'git')} to add adr-guard to them, or unset core.hooksPath first`,
      );
    }
    for (const hook of HOOK_NAMES) {
      const path = `${huskyFolder}/${hook}`;
      const others = forwardsToGitFolder(splitAtBlocks(project.read(path)).ours) ? scriptLines('earlier-hook') : [];
      addToHook(plan, path, hook, { others, standalone: false });
    }
    if (packageFolder === undefined)
      notes.add(remedy`there is no package.json to install the hooks from, so each clone must run ${action('init')}`);
    else addPrepareScript(plan, 'install-husky');
    const own = hooksKeepingHuskyOff(project);
    if (own.length) {
      for (const hook of HOOK_NAMES) addPlainHook(plan, hook);
      notes.add(
        `husky stays off in this clone, so that the hooks in .git/hooks (${own.join(', ')}) still run; adr-guard is called from there, and ${huskyFolder} is for other clones`,
      );
    } else if (!isActive || !['h', ...HOOK_NAMES].every((name) => existsSync(join(project.hooksFolder, name)))) {
      steps.push({ describe: `point core.hooksPath at ${huskyFolder}/_ (husky)`, run: () => activateHusky(project) });
    }
  },

  uninstall(plan) {
    const { project, draft, steps } = plan;
    const { repository, huskyFolder } = project;
    const paths = scriptsInFolder(project).map((hook) => `${huskyFolder}/${hook}`);
    const forwarding = paths.filter((path) => forwardsToGitFolder(splitAtBlocks(project.read(path)).ours));
    // If the team has its own scripts in husky's folder, husky must stay active, and must keep forwarding to
    // `.git/hooks`.
    const isNeeded = paths.some(
      (path) => draft.presenceOf(path) === 'on disk' && !containsOnlyOurBlock(project.read(path)),
    );
    const kept = isNeeded
      ? forwarding.filter((path) => isTeamHook(project, nameOf(path), defaultHooksFolder(project)))
      : [];
    for (const path of paths)
      if (kept.includes(path))
        draft.edit(path, (text) => replaceBlocks(text, () => `${scriptLines('earlier-hook').join('\n')}\n`));
      else removeFromFile(plan, path);
    if (isNeeded) {
      if (kept.length) plan.notes.add('husky stays for your other hooks, and still calls those in .git/hooks');
      if (removePrepareScript(plan, 'install-husky'))
        plan.notes.add('to keep your other hooks in new clones, install husky and add it to the `prepare` script');
      return;
    }
    removePrepareScript(plan, 'install-husky');
    // No husky script is left, so deactivate husky. Otherwise it would only keep the hooks in `.git/hooks` from
    // running.
    if (!isHuskyActive(project) || !(paths.length || hooksInGitFolder(project).length)) return;
    if (existsSync(join(repository.commonDir, 'worktrees')))
      plan.notes.add('all worktrees of this clone share core.hooksPath, so the hooks stop in the others too');
    const run = (): undefined => {
      git(repository, ['config', '--local', '--unset', 'core.hooksPath']);
      removeFolder(project.hooksFolder);
      const folder = join(repository.root, huskyFolder);
      if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder);
    };
    steps.push({ describe: `unset core.hooksPath and remove ${huskyFolder}/_`, run });
  },
};
