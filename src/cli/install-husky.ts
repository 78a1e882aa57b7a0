import { action, remedy } from '../base/remedy.js';
import { activateHusky, unforwardedHooks } from '../install/husky.js';
import { isTeamHook } from '../install/own-hooks.js';
import { inspectProject, isHuskyActive } from '../install/project.js';
import { openWorkspace } from '../repo/workspace.js';
import type { ExitCode, Terminal } from './terminal.js';

/** Runs on every install, so it is silent when all is well, and never writes to stdout, which `npm pack --json` owns. */
export async function installHuskyCommand(terminal: Terminal): Promise<ExitCode> {
  const { repository } = openWorkspace(terminal.cwd, terminal.env);
  if (!repository || repository.isBare || terminal.env.HUSKY === '0') return 0;
  const project = inspectProject(repository, terminal);
  const wasActive = isHuskyActive(project);
  if (project.hooksPath && !wasActive) {
    terminal.tell(
      'note',
      remedy`the adr-guard hooks are not installed, because core.hooksPath is ${project.hooksPath}; run ${action('init')}`,
    );
    return 0;
  }
  const endangered = wasActive ? [] : unforwardedHooks(project).filter((hook) => isTeamHook(project, hook));
  if (endangered.length) {
    terminal.tell(
      'note',
      remedy`the adr-guard hooks are not installed, because husky would put ${endangered.join(', ')} in .git/hooks out of use; run ${action('init')} to have both`,
    );
    return 0;
  }
  const refusal = activateHusky(project);
  if (refusal) terminal.tell('note', refusal);
  return refusal ? 2 : 0;
}
