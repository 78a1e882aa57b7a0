import { action, remedy } from '../base/remedy.js';
import { diagnoseHook } from '../install/health/hook.js';
import { activateHusky, hooksKeepingHuskyOff } from '../install/husky.js';
import { writeLauncher } from '../install/launcher.js';
import { inspectProject, isHuskyActive } from '../install/project.js';
import type { Repository } from '../repo/workspace.js';
import { cloneToInstallIn } from './install-launcher.js';
import type { ExitCode, Terminal } from './terminal.js';

function turnHuskyOn(terminal: Terminal, repository: Repository): ExitCode {
  if (terminal.env.HUSKY === '0') return 0;
  const project = inspectProject(repository, terminal);
  if (project.hooksPath && !isHuskyActive(project)) {
    terminal.say(
      remedy`the adr-guard hooks are not installed, because core.hooksPath is ${project.hooksPath}; run ${action('init')}`,
    );
    return 0;
  }
  const existingHooks = hooksKeepingHuskyOff(project);
  if (existingHooks.length) {
    if (project.hooks.some((hook) => diagnoseHook(project, hook).state === 'fault'))
      terminal.say(
        remedy`the adr-guard hooks are not installed, because husky would stop ${existingHooks.join(', ')} in .git/hooks from running; run ${action('init')} to have both`,
      );
    return 0;
  }
  const refusal = activateHusky(project);
  if (refusal) terminal.say(refusal);
  return refusal ? 2 : 0;
}

/**
 * Runs on every package install, so it prints nothing when all is well. It never writes to stdout, because that would
 * corrupt the output of `npm pack --json`.
 */
export async function installHuskyCommand(terminal: Terminal): Promise<ExitCode> {
  const repository = cloneToInstallIn(terminal);
  if (!repository) return 0;
  const code = turnHuskyOn(terminal, repository);
  writeLauncher(inspectProject(repository, terminal));
  return code;
}
