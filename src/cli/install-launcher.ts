import { orRefusal } from '../base/errors.js';
import { renewLauncher, writeLauncher } from '../install/launcher.js';
import { inspectProject } from '../install/project.js';
import { requireGitVersion } from '../repo/git/run.js';
import { openWorkspace, type Repository } from '../repo/workspace.js';
import type { ExitCode, Terminal } from './terminal.js';

/** The clone that an install is in, if any. A git that is too old is named, and does not fail the install. */
export function cloneToInstallIn(terminal: Terminal): Repository | undefined {
  const { repository } = openWorkspace(terminal.cwd, terminal.env, true);
  if (!repository || repository.isBare) return undefined;
  const refusal = orRefusal(() => requireGitVersion(repository));
  if (refusal) terminal.say(`the adr-guard hooks are not set up, because ${refusal.message}`);
  return refusal ? undefined : repository;
}

/** Runs on every install, so it is silent, also where there is no clone. */
export async function installLauncherCommand(terminal: Terminal): Promise<ExitCode> {
  const repository = cloneToInstallIn(terminal);
  if (repository) writeLauncher(inspectProject(repository, terminal));
  return 0;
}

/** The hook found no launcher, or one whose Node is gone. */
export function renewLauncherFromHook(terminal: Terminal, repository: Repository): void {
  if (!repository.isBare) renewLauncher(inspectProject(repository, terminal));
}
