import { join } from 'node:path';
import { orRefusal } from '../base/errors.js';
import { isExecutable } from '../repo/programs.js';
import { withoutBlocks } from './blocks.js';
import { isLefthookHook } from './health/lefthook.js';
import { activeHooks, type Project } from './project.js';

// The hooks that a team already has, which a manager moves aside or overwrites when it installs its own.

/** lefthook's file, with nothing added above or below. */
const LEFTHOOK_FILE = /^#!.*\s+if \[ "\$LEFTHOOK[\s\S]*\n\}\s+call_lefthook .*\s*$/;

/** Whether git runs anything from this file that is neither adr-guard's nor lefthook's. */
export function isTeamHook({ hooksFolder, read }: Project, name: string, folder: string = hooksFolder): boolean {
  const file = join(folder, name);
  const theirs = orRefusal(() => withoutBlocks(read(file)));
  if (typeof theirs !== 'string') return isExecutable(file);
  return isExecutable(file) && /^[ \t]*[^\s#]/m.test(theirs) && !LEFTHOOK_FILE.test(theirs);
}

export function displacedByLefthook(project: Project): string[] {
  return activeHooks(project.hooksFolder)
    .filter((hook) => isLefthookHook(project.readHook(hook)))
    .map((hook) => `${hook}.old`)
    .filter((name) => isTeamHook(project, name));
}
