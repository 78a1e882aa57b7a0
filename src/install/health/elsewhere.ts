import { pastedPath } from '../../base/pasted-path.js';
import { hasMarkers } from '../blocks.js';
import { filesStartedByGit, possibleHookFiles } from '../hook-places.js';
import { hasLauncher, huskyHasPlaces, launcherPlaces } from '../launcher.js';
import { START } from '../our-lines.js';
import { isHuskyActive, type Project } from '../project.js';
import { isShared, keepsLf, staged } from '../shared-hooks.js';
import type { HookDiagnosis } from './hook.js';
import { type Diagnosis, fault, INIT, type Outcome, ok, warning } from './outcome.js';

// Hooks that run in this terminal may still fail in a GUI client, or in a teammate's clone.

function filesWithBlock(project: Project): string[] {
  return possibleHookFiles(project).filter((path) => hasMarkers(project.read(path)));
}

function diagnoseClients(project: Project, hooks: readonly HookDiagnosis[]): Outcome {
  const short = "a client whose PATH lacks Node, such as an editor's git panel,";
  const { node } = launcherPlaces(project);
  const direct = huskyHasPlaces(project) ? [] : hooks.filter(({ call }) => call?.[0] !== START);
  const isOld = filesWithBlock(project).some((path) => !project.read(path).includes(START));
  if (direct.length && (isOld || isHuskyActive(project))) return warning(`${short} cannot commit`, INIT);
  if (direct.length) return ok(`need Node on their PATH, for ${direct.map(({ name }) => name).join(', ')}`);
  return node && hasLauncher(project) ? ok(`use ${node}`) : warning(`${short} is not guarded`, INIT);
}

function diagnoseOtherClones(project: Project): Diagnosis[] {
  const withoutBit = filesStartedByGit(project).filter(
    (path) => isShared(project, path) && staged(project, path).mode === '100644',
  );
  const unpinned = filesWithBlock(project).filter((path) => isShared(project, path) && !keepsLf(project, path));
  const found = [
    withoutBit.length &&
      fault(
        `git has ${withoutBit.join(', ')} without the run bit, so a clone on Linux or macOS skips the check`,
        `run \`git add --chmod=+x ${withoutBit.map(pastedPath).join(' ')}\`, and commit`,
      ),
    unpinned.length &&
      warning(`under core.autocrlf, ${unpinned.join(', ')} would get CRLF line ends, which a shell may misread`, INIT),
  ];
  return found.flatMap((outcome) => (outcome ? { name: 'other clones', ...outcome } : []));
}

export function diagnoseElsewhere(project: Project, hooks: readonly HookDiagnosis[]): Diagnosis[] {
  const running = hooks.filter(({ state }) => state !== 'fault');
  const clients = running.length ? [{ name: 'git clients', ...diagnoseClients(project, running) }] : [];
  return [...clients, ...diagnoseOtherClones(project)];
}
