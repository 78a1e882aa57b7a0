import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { folderOf, nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { git } from '../repo/git/run.js';
import { removeFolder } from '../repo/held-files.js';
import { replaceBlocks, splitAtBlocks } from './blocks.js';
import { addPlainHook } from './git-hooks.js';
import { isLefthookHook } from './health/lefthook.js';
import { addToHook, holdsOnlyOurs, removeFromFile } from './hook-files.js';
import { runTool } from './installers.js';
import { scriptLines } from './our-lines.js';
import { isTeamHook } from './own-hooks.js';
import type { HookManager } from './plan.js';
import { addPrepareScript, removePrepareScript } from './prepare-script.js';
import { activeHooks, isHuskyActive, ownHooksFolder, type Project } from './project.js';

/** The hooks that husky passes on. */
const HUSKY_HOOK =
  /^(?:pre-(?:commit|merge-commit|applypatch|rebase|push|auto-gc)|post-(?:commit|applypatch|rewrite|checkout|merge)|(?:prepare-commit|commit|applypatch)-msg)$/;

function scriptsInFolder({ repository, huskyFolder, files }: Project): string[] {
  const folder = join(repository.root, huskyFolder);
  const tracked = [...files].filter((path) => folderOf(path) === huskyFolder).map(nameOf);
  return unique([...(existsSync(folder) ? readdirSync(folder) : []), ...tracked]).filter((name) =>
    HUSKY_HOOK.test(name),
  );
}

/** The hooks in `.git/hooks`, which husky puts out of use. */
function earlierHooks(project: Project): string[] {
  return activeHooks(ownHooksFolder(project));
}

/** Earlier releases turned husky on over such hooks, and had its files call them. */
const callsEarlier = (script: string): boolean => script.includes('adr_guard_earlier');

export function unforwardedHooks(project: Project): string[] {
  return earlierHooks(project).filter((hook) => !callsEarlier(project.read(`${project.huskyFolder}/${hook}`)));
}

/**
 * The running hooks for which husky stays off in this clone. Calling them from husky's files would not do:
 * `core.hooksPath` also holds on the branches and in the worktrees that lack those files.
 */
export function hooksKeepingHuskyOff(project: Project): string[] {
  if (project.hooksPath) return [];
  return earlierHooks(project).filter((hook) => isTeamHook(project, hook) || isLefthookHook(project.readHook(hook)));
}

/** Points git at husky, in a process of its own, since it starts whichever `git` PATH gives. It answers with a message. */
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
        `core.hooksPath is ${hooksPath}, and husky would put the hooks there out of use`,
        remedy`run ${action('init', '--manager', 'git')} to add to them, or unset core.hooksPath first`,
      );
    }
    for (const hook of HOOK_NAMES) {
      const path = `${huskyFolder}/${hook}`;
      const others = callsEarlier(splitAtBlocks(project.read(path)).ours) ? scriptLines('earlier-hook') : [];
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
    const forwarding = paths.filter((path) => callsEarlier(splitAtBlocks(project.read(path)).ours));
    // While the team has hooks of its own there, husky has to stay, and goes on calling those in .git/hooks.
    const isNeeded = paths.some((path) => draft.presenceOf(path) === 'on disk' && !holdsOnlyOurs(project.read(path)));
    const kept = isNeeded
      ? forwarding.filter((path) => isTeamHook(project, nameOf(path), ownHooksFolder(project)))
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
    // With no script left, husky only keeps .git/hooks from running.
    if (!isHuskyActive(project) || !(paths.length || earlierHooks(project).length)) return;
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
