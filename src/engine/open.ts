import { join } from 'node:path';
import { openRepo } from '../repo/open-repo.js';
import { configText, writeWatch } from '../repo/watch.js';
import { openFolders, type Workspace } from '../repo/workspace.js';
import { type Run, type RunOptions, startRun } from './run.js';

export interface OpenedRun extends Run {
  workspace: Workspace;
}

export type OpenOptions = RunOptions & { cache?: boolean };

/** Starts a run in `cwd`, where `options.dirs` were typed. */
export function openRun(cwd: string, env: NodeJS.ProcessEnv, options: OpenOptions = {}): OpenedRun {
  const { workspace, dirs } = openFolders(cwd, env, options.dirs ?? []);
  const { repository } = workspace;
  const cacheFolder = repository && options.cache !== false ? join(repository.commonDir, 'adr-guard') : undefined;
  const config = configText(workspace.root);
  const run = startRun(openRepo(workspace, cwd), { ...options, dirs }, cacheFolder);
  return { ...run, workspace, keepWatch: (list) => cacheFolder && writeWatch(cacheFolder, { ...list, config }) };
}
