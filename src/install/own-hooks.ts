import { join } from 'node:path';
import { isExecutable } from '../repo/programs.js';
import { splitAtBlocks } from './blocks.js';
import { frameworkOf } from './framework-config.js';
import { isLefthookHook } from './health/lefthook.js';
import { activeHooks, type Project } from './project.js';

// The hooks that someone wrote by hand, which a manager moves aside when it installs its own.

export function isWrittenByHand({ hooksFolder, read }: Project, name: string): boolean {
  const file = join(hooksFolder, name);
  const { theirs } = splitAtBlocks(read(file));
  return isExecutable(file) && /^[ \t]*[^\s#]/m.test(theirs) && !isLefthookHook(theirs) && !frameworkOf(theirs);
}

export function displacedByLefthook(project: Project): string[] {
  return activeHooks(project.hooksFolder)
    .filter((hook) => isLefthookHook(project.read(join(project.hooksFolder, hook))))
    .map((hook) => `${hook}.old`)
    .filter((name) => isWrittenByHand(project, name));
}
