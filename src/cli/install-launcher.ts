import { renewLauncher, writeLauncher } from '../install/launcher.js';
import { inspectProject } from '../install/project.js';
import { openWorkspace, type Repository } from '../repo/workspace.js';
import type { ExitCode, Terminal } from './terminal.js';

/** Runs on every install, so it is silent, also where there is no clone. */
export async function installLauncherCommand(terminal: Terminal): Promise<ExitCode> {
  const { repository } = openWorkspace(terminal.cwd, terminal.env);
  if (repository && !repository.isBare) writeLauncher(inspectProject(repository, terminal));
  return 0;
}

/** The hook found no launcher, or one whose Node is gone. */
export function renewLauncherFromHook(terminal: Terminal, repository: Repository): void {
  if (!repository.isBare) renewLauncher(inspectProject(repository, terminal));
}
