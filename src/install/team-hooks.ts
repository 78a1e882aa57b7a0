import { join } from 'node:path';
import { catchUserError } from '../base/errors.js';
import { isExecutable } from '../repo/programs.js';
import { withoutBlocks } from './blocks.js';
import { isLefthookHook } from './health/lefthook.js';
import { activeHooks, type Project } from './project.js';

// Detects a team's existing hooks, which a hook manager renames or overwrites when it installs its own.

/** Matches a hook file exactly as lefthook generates it, with nothing added above or below. */
const LEFTHOOK_FILE = /^#!.*\s+if \[ "\$LEFTHOOK[\s\S]*\n\}\s+call_lefthook .*\s*$/;

/** True if the file is executable and contains commands that come from neither adr-guard nor lefthook. */
export function isTeamHook({ hooksFolder, read }: Project, name: string, folder: string = hooksFolder): boolean {
  const file = join(folder, name);
  const theirs = catchUserError(() => withoutBlocks(read(file)));
  if (typeof theirs !== 'string') return isExecutable(file);
  return isExecutable(file) && /^[ \t]*[^\s#]/m.test(theirs) && !LEFTHOOK_FILE.test(theirs);
}

/** The team's hook files that lefthook renamed to `<hook>.old`, so that they do not run. */
export function displacedByLefthook(project: Project): string[] {
  return activeHooks(project.hooksFolder)
    .filter((hook) => isLefthookHook(project.readHook(hook)))
    .map((hook) => `${hook}.old`)
    .filter((name) => isTeamHook(project, name));
}
