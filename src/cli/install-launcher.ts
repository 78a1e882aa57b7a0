import { catchUserError } from '../base/errors.js';
import { renewLauncher, writeLauncher } from '../install/launcher.js';
import { inspectProject } from '../install/project.js';
import { requireGitVersion } from '../repo/git/run.js';
import { openWorkspace, type Repository } from '../repo/workspace.js';
import type { ExitCode, Terminal } from './terminal.js';

/**
 * Returns the clone in which the package is being installed, or undefined if there is none. If git is too old, it
 * prints a note and returns undefined, so that the install does not fail.
 */
export function cloneToInstallIn(terminal: Terminal): Repository | undefined {
  const { repository } = openWorkspace(terminal.cwd, terminal.env, true);
  if (!repository || repository.isBare) return undefined;
  const refusal = catchUserError(() => requireGitVersion(repository));
  if (refusal) terminal.say(`the adr-guard hooks are not set up, because ${refusal.message}`);
  return refusal ? undefined : repository;
}

/** Runs on every package install, so it prints nothing, even outside a git clone. */
export async function installLauncherCommand(terminal: Terminal): Promise<ExitCode> {
  const repository = cloneToInstallIn(terminal);
  if (repository) writeLauncher(inspectProject(repository, terminal));
  return 0;
}

/**
 * Rewrites the launcher. A hook calls this when it found no launcher, or when the Node or adr-guard that the launcher
 * lists no longer exists.
 */
export function renewLauncherFromHook(terminal: Terminal, repository: Repository): void {
  if (!repository.isBare) renewLauncher(inspectProject(repository, terminal));
}
