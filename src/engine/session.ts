import type { Notes } from '../base/remedy.js';
import type { Caches } from '../repo/caches.js';
import type { Settings } from '../repo/config/settings.js';
import { openRepo } from '../repo/open-repo.js';
import type { Repo } from '../repo/repo.js';
import { openFolders } from '../repo/typed-paths.js';
import type { Repository, Workspace } from '../repo/workspace.js';
import * as questions from './ask/questions.js';
import * as checks from './check/requests.js';
import * as edits from './edit/edits.js';
import { fetchLogs } from './fetch.js';
import type { Run } from './run.js';
import { publishSite } from './site/publish.js';
import { type RunOptions, startRun } from './start-run.js';

/** The same use cases without their first parameter, the `Run`, which the session supplies. */
type BoundUseCases<UseCases> = {
  [Name in keyof UseCases]: UseCases[Name] extends (run: Run, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

/** The only entry point to the engine. One session serves one command, library call or MCP tool call. */
export class Session {
  readonly workspace: Workspace;
  readonly repo: Repo;
  readonly check = this.#bind(checks);
  readonly ask = this.#bind(questions);
  readonly edit = this.#bind(edits);
  readonly publish = this.#bind({ site: publishSite });
  readonly external = this.#bind({ fetch: fetchLogs });
  readonly #options: RunOptions;
  #run: Run | undefined;

  /** The config is not read until it is needed, so that `doctor` and `init --uninstall` work when it is broken. */
  constructor(workspace: Workspace, repo: Repo, options: RunOptions) {
    this.workspace = workspace;
    this.repo = repo;
    this.#options = options;
  }

  get settings(): Settings {
    return this.#started().settings;
  }

  /** The notes for the user so far, such as which files could not be read or compared. */
  get notes(): Notes {
    return this.#started().notes;
  }

  /** Drops the cached file versions that this session did not read, so that a long-running process does not grow. */
  trimCaches(): void {
    const contentIds = this.#run?.facts.contentIds;
    if (contentIds) this.repo.caches.keepOnly(contentIds);
  }

  #started(): Run {
    this.#run ??= startRun(this.repo, this.#options);
    return this.#run;
  }

  #bind<UseCases extends Record<string, (run: Run, ...args: never[]) => unknown>>(
    useCases: UseCases,
  ): BoundUseCases<UseCases> {
    const bound = Object.entries(useCases).map(([name, useCase]) => [
      name,
      (...args: never[]) => useCase(this.#started(), ...args),
    ]);
    return Object.fromEntries(bound);
  }
}

export type SessionOptions = RunOptions &
  Pick<Workspace, 'isConfined'> &
  Pick<Repository, 'staged'> & {
    cache?: boolean;
    /** Skips the check of git's minimum version. */
    anyGit?: boolean;
  };

/** Opens a session for one command. Paths in `options.dirs` are as the user typed them, relative to `cwd`. */
export function openSession(cwd: string, env: NodeJS.ProcessEnv, options: SessionOptions = {}): Session {
  // If git has already listed the staged files, it is new enough, so skip the version check.
  const anyGit = options.anyGit || options.staged !== undefined;
  const { workspace, dirs } = openFolders(cwd, env, options.dirs ?? [], anyGit);
  const repository = workspace.repository && { ...workspace.repository, staged: options.staged };
  const repo = openRepo({ ...workspace, repository, isConfined: options.isConfined }, cwd, options.cache);
  return new Session(workspace, repo, { ...options, dirs });
}

/** Runs tasks one after another. Each gets a new session, which sees the files as they are at that time. */
export type SessionQueue = <Result>(work: (session: Session) => Promise<Result>) => Promise<Result>;

/** Opens a queue for a server. Its sessions share the caches, and follow no symbolic link out of the root folder. */
export function openSessionQueue(cwd: string, env: NodeJS.ProcessEnv, typed: readonly string[]): SessionQueue {
  let home = openFolders(cwd, env, typed);
  let caches: Caches | undefined;
  let latest: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = latest.then(() => {
      // A folder that was not a git repository may have become one since the last task.
      const again = home.workspace.repository ? undefined : openFolders(cwd, env, typed);
      if (again?.workspace.repository) [home, caches] = [again, undefined];
      const { workspace, dirs } = home;
      const repository = workspace.repository && { ...workspace.repository, head: undefined };
      const repo = openRepo({ ...workspace, repository, isConfined: true }, workspace.root);
      caches ??= repo.caches;
      const session = new Session(workspace, { ...repo, caches }, { dirs });
      return work(session).finally(() => session.trimCaches());
    });
    latest = result.catch(() => {});
    return result;
  };
}
