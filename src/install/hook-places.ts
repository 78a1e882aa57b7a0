import { unique } from '../base/collections.js';
import { orElse } from '../base/errors.js';
import { lefthookScript } from './lefthook.js';
import { hookPath, type Project } from './project.js';

/** The files that git itself starts, here or in a clone that points it at the team's folder. */
export function filesStartedByGit(project: Project): string[] {
  const { unusedHooksFolder: unused, hooks } = project;
  return hooks.flatMap((hook) => [hookPath(project, hook), ...(unused ? [`${unused}/${hook}`] : [])]);
}

/** Every script that `init` may have added to, whichever manager it chose. */
export function possibleHookFiles(project: Project): string[] {
  const ofManagers = project.hooks.flatMap((hook) => [
    `${project.huskyFolder}/${hook}`,
    ...orElse([], () => [lefthookScript(project, hook)]),
  ]);
  return unique([...filesStartedByGit(project), ...ofManagers]);
}
