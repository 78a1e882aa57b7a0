import { unique } from '../base/collections.js';
import { orElse } from '../base/errors.js';
import { lefthookScript } from './lefthook.js';
import { hookPath, type Project } from './project.js';

/**
 * The hook files that git runs directly: in this clone, or in a clone whose `core.hooksPath` names the tracked hooks
 * folder.
 */
export function filesStartedByGit(project: Project): string[] {
  const { unusedHooksFolder: unused, hooks } = project;
  return hooks.flatMap((hook) => [hookPath(project, hook), ...(unused ? [`${unused}/${hook}`] : [])]);
}

/** Every script that may contain our block, for any hook manager that `init` may have chosen. */
export function possibleHookFiles(project: Project): string[] {
  const ofManagers = project.hooks.flatMap((hook) => [
    `${project.huskyFolder}/${hook}`,
    ...orElse([], () => [lefthookScript(project, hook)]),
  ]);
  return unique([...filesStartedByGit(project), ...ofManagers]);
}
