import { pastedPath } from '../../base/pasted-path.js';
import { hasMarkers } from '../blocks.js';
import { filesStartedByGit, possibleHookFiles } from '../hook-places.js';
import { hasLauncher, huskyRunnerHasPaths, launcherPaths } from '../launcher.js';
import { START_FUNCTION } from '../our-lines.js';
import { isHuskyActive, type Project } from '../project.js';
import { gitIndexEntry, keepsLf, reachesOtherClones } from '../shared-hooks.js';
import type { HookDiagnosis } from './hook.js';
import { type Diagnosis, fault, type Outcome, ok, RUN_INIT, warning } from './outcome.js';

// Checks the environments other than this terminal. Hooks that work here may still fail in a GUI git client, or in a
// teammate's clone.

function filesWithBlock(project: Project): string[] {
  return possibleHookFiles(project).filter((path) => hasMarkers(project.read(path)));
}

/** Checks that the hooks can find Node when a git client runs them with a minimal PATH. */
function diagnoseClients(project: Project, hooks: readonly HookDiagnosis[]): Outcome {
  const client = "a client whose PATH lacks Node, such as an editor's git panel,";
  const { node } = launcherPaths(project);
  const withoutLauncher = huskyRunnerHasPaths(project) ? [] : hooks.filter(({ call }) => call?.[0] !== START_FUNCTION);
  const hasBlockWithoutLauncher = filesWithBlock(project).some((path) => !project.read(path).includes(START_FUNCTION));
  if (withoutLauncher.length && (hasBlockWithoutLauncher || isHuskyActive(project)))
    return warning(`${client} cannot commit`, RUN_INIT);
  if (withoutLauncher.length)
    return ok(`need Node on their PATH, for ${withoutLauncher.map(({ name }) => name).join(', ')}`);
  return node && hasLauncher(project) ? ok(`use ${node}`) : warning(`${client} skips the checks`, RUN_INIT);
}

function diagnoseOtherClones(project: Project): Diagnosis[] {
  const notExecutable = filesStartedByGit(project).filter(
    (path) => reachesOtherClones(project, path) && gitIndexEntry(project, path).mode === '100644',
  );
  const withoutLfRule = filesWithBlock(project).filter(
    (path) => reachesOtherClones(project, path) && !keepsLf(project, path),
  );
  const found = [
    notExecutable.length &&
      fault(
        `git has ${notExecutable.join(', ')} without the executable bit, so a clone on Linux or macOS skips the check`,
        `run \`git add --chmod=+x ${notExecutable.map(pastedPath).join(' ')}\`, and commit`,
      ),
    withoutLfRule.length &&
      warning(
        `under core.autocrlf, ${withoutLfRule.join(', ')} would get CRLF line ends, which a shell may misread`,
        RUN_INIT,
      ),
  ];
  return found.flatMap((outcome) => (outcome ? { name: 'other clones', ...outcome } : []));
}

export function diagnoseOtherEnvironments(project: Project, hooks: readonly HookDiagnosis[]): Diagnosis[] {
  const running = hooks.filter(({ state }) => state !== 'fault');
  const clients = running.length ? [{ name: 'git clients', ...diagnoseClients(project, running) }] : [];
  return [...clients, ...diagnoseOtherClones(project)];
}
