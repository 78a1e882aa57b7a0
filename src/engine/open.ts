import { join } from 'node:path';
import { Caches } from '../repo/caches.js';
import { openRepo } from '../repo/open-repo.js';
import { CACHE_FOLDER, configText, writeWatch } from '../repo/watch.js';
import { openFolders, type Repository, type Workspace } from '../repo/workspace.js';
import { type Run, type RunOptions, startRun } from './run.js';

export interface OpenedRun extends Run {
  workspace: Workspace;
}

export type OpenOptions = RunOptions & Pick<Workspace, 'isConfined'> & { cache?: boolean };

const cacheFolderOf = (repository: Repository | undefined): string | undefined =>
  repository && join(repository.commonDir, CACHE_FOLDER);

/** Starts a run in `cwd`, where `options.dirs` were typed. */
export function openRun(cwd: string, env: NodeJS.ProcessEnv, options: OpenOptions = {}): OpenedRun {
  const { workspace, dirs } = openFolders(cwd, env, options.dirs ?? []);
  const cacheFolder = options.cache === false ? undefined : cacheFolderOf(workspace.repository);
  const config = configText(workspace.root);
  const run = startRun(openRepo({ ...workspace, isConfined: options.isConfined }, cwd, cacheFolder), {
    ...options,
    dirs,
    caches: new Caches(cacheFolder),
  });
  return { ...run, workspace, keepWatch: (list) => cacheFolder && writeWatch(cacheFolder, { ...list, config }) };
}

/** Does some work on the files as they are by then, one piece after another. It remembers what they say. */
export type Session = <Result>(work: (run: Run) => Promise<Result>) => Promise<Result>;

export function openSession(cwd: string, env: NodeJS.ProcessEnv, dirs: readonly string[]): Session {
  const open = () => {
    const opened = openFolders(cwd, env, dirs);
    return { ...opened, caches: new Caches(cacheFolderOf(opened.workspace.repository)) };
  };
  let home = open();
  let latest: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = latest.then(async () => {
      if (!home.workspace.repository) {
        // It may have become one by now.
        const again = open();
        if (again.workspace.repository) home = again;
      }
      const { workspace, caches } = home;
      const repository = workspace.repository && { ...workspace.repository, head: undefined };
      const run = startRun(openRepo({ ...workspace, repository, isConfined: true }, workspace.root), home);
      try {
        return await work(run);
      } finally {
        const { contentIds } = run.facts;
        if (contentIds) caches.keepOnly(contentIds);
      }
    });
    latest = result.catch(() => {});
    return result;
  };
}
