import { join } from 'node:path';
import { pastedPath } from '../../base/pasted-path.js';
import { action, remedy } from '../../base/remedy.js';
import { askGit, splitOutput, tryGit } from '../../repo/git/run.js';
import { isExecutable } from '../../repo/programs.js';
import { callsGuard } from '../blocks.js';
import { frameworkOf } from '../framework-config.js';
import { defaultHooksFolder, hooksAreOff, isHuskyActive, type Project } from '../project.js';
import { followScript, interpreterFault } from './call.js';
import { followFramework } from './framework.js';
import { followHusky, isHuskyHook, oldHuskyFault } from './husky.js';
import { followLefthook, isLefthookHook } from './lefthook.js';
import { bestRoute, type Diagnosis, fault, type Outcome, type Route, worstOutcome } from './outcome.js';

/** Every route by which this hook script may reach adr-guard: directly, or through a hook manager. */
function routesFrom(project: Project, hook: string, text: string, through?: string): Route[] {
  const own = worstOutcome(followScript(project, hook, text, { through }), oldHuskyFault(project, text));
  if (isHuskyHook(text)) return [followHusky(project, hook), own];
  if (isLefthookHook(text)) return [followLefthook(project, hook, text), own];
  if (!frameworkOf(text)) return [own];
  // The framework renames an existing hook to `<hook>.legacy`, and still calls it.
  const legacy = join(project.hooksFolder, `${hook}.legacy`);
  const earlier = isExecutable(legacy) ? [followScript(project, hook, project.read(legacy))] : [];
  return [followFramework(project, hook, text), own, ...earlier];
}

/** An entry of `git hook list` for a hook that is turned off. The groups are its state and its name. */
const DISABLED_HOOK_ENTRY = /^(\S*disabled)\t(.*)/s;

/**
 * The routes through hooks that are defined in git's config (`hook.<name>.command`). If git is too old to list such
 * hooks, it does not run them either.
 */
export function configuredRoutes(project: Project, hook: string): Route[] {
  const { repository } = project;
  return splitOutput(tryGit(repository, ['hook', 'list', '-z', hook]).stdout, '\0').flatMap((listed) => {
    const [, off, name = listed] = DISABLED_HOOK_ENTRY.exec(listed) ?? [];
    const command = askGit(repository, ['config', '--get', `hook.${name}.command`]) ?? '';
    const key = `hook.${off === 'disabled' ? name : hook}.enabled`;
    return routesFrom(project, hook, command, `hook.${name} in git's config`)
      .filter(({ call }) => call)
      .map((route) => worstOutcome(route, off !== undefined && fault(`git's config turns it off`, `unset ${key}`)));
  });
}

/** The fault that explains why git finds no file for this hook. */
function missingHookFault(project: Project, hook: string): Outcome {
  const { read, hooksPath, hooksPathScope, huskyFolder, unusedHooksFolder } = project;
  if (isHuskyActive(project))
    return fault(
      `git looks in ${huskyFolder}/_, which this checkout lacks, so it silently skips the hook`,
      remedy`install the dependencies here, or run ${action('init')}`,
    );
  if (hooksPathScope === 'command')
    return fault(
      `the environment sets core.hooksPath to ${hooksPath || 'nothing'}, and git finds no hook there`,
      'remove it from the GIT_CONFIG_COUNT and GIT_CONFIG_KEY_<n> variables, or from GIT_CONFIG_PARAMETERS',
    );
  if (hooksAreOff(project))
    return fault(
      `core.hooksPath is ${hooksPath || 'empty'} in the ${hooksPathScope} config, which turns hooks off`,
      'unset it',
    );
  if (unusedHooksFolder && callsGuard(read(`${unusedHooksFolder}/${hook}`), hook))
    return fault(
      `${unusedHooksFolder}/${hook} exists, but core.hooksPath does not name its folder`,
      `run \`git config core.hooksPath ${pastedPath(unusedHooksFolder)}\``,
    );
  if (read(`${huskyFolder}/${hook}`))
    return fault(`${huskyFolder}/${hook} exists, but husky is not activated in this clone`);
  const isHidden = hooksPathScope && read(join(defaultHooksFolder(project), hook));
  return fault(
    `it is not installed${isHidden ? ` in ${hooksPath}, which core.hooksPath names in the ${hooksPathScope} config` : ''}`,
  );
}

function fileRoutes(project: Project, hook: string): Route[] {
  const file = join(project.hooksFolder, hook);
  if (!project.has(file)) return [missingHookFault(project, hook)];
  if (!isExecutable(file)) return [fault(`${file} is not executable, so git skips it`, 'run `chmod +x` on it')];
  const text = project.read(file);
  return routesFrom(project, hook, text).map((route) => worstOutcome(route, interpreterFault(project, text)));
}

export type HookDiagnosis = Diagnosis & Pick<Route, 'call'>;

export function diagnoseHook(project: Project, hook: string): HookDiagnosis {
  const routes = [...fileRoutes(project, hook), ...configuredRoutes(project, hook)];
  return { name: hook, ...(bestRoute(routes) ?? missingHookFault(project, hook)) };
}
