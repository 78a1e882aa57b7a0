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

/** Use cases, with the run filled in as their first argument. */
type Bound<UseCases> = {
  [Name in keyof UseCases]: UseCases[Name] extends (run: Run, ...args: infer Args) => infer Result
    ? (...args: Args) => Result
    : never;
};

/** The only door into the engine. It serves one command, one call of the library or one call of a tool. */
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

  /** The config is read at first need, so that `doctor` and `init --uninstall` work when it is broken. */
  constructor(workspace: Workspace, repo: Repo, options: RunOptions) {
    this.workspace = workspace;
    this.repo = repo;
    this.#options = options;
  }

  get settings(): Settings {
    return this.#started().settings;
  }

  /** What could not be read or compared so far. */
  get notes(): Notes {
    return this.#started().notes;
  }

  /** Forgets every version that this session did not read, which a process that lives on would else keep. */
  trimCaches(): void {
    const contentIds = this.#run?.facts.contentIds;
    if (contentIds) this.repo.caches.keepOnly(contentIds);
  }

  #started(): Run {
    this.#run ??= startRun(this.repo, this.#options);
    return this.#run;
  }

  #bind<UseCases extends Record<string, (run: Run, ...args: never[]) => unknown>>(useCases: UseCases): Bound<UseCases> {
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
    /** Goes on with a git that is too old. */
    anyGit?: boolean;
  };

/** `options.dirs` are as they were typed in `cwd`. */
export function openSession(cwd: string, env: NodeJS.ProcessEnv, options: SessionOptions = {}): Session {
  // A git that has listed what is staged is new enough.
  const anyGit = options.anyGit || options.staged !== undefined;
  const { workspace, dirs } = openFolders(cwd, env, options.dirs ?? [], anyGit);
  const repository = workspace.repository && { ...workspace.repository, staged: options.staged };
  const repo = openRepo({ ...workspace, repository, isConfined: options.isConfined }, cwd, options.cache);
  return new Session(workspace, repo, { ...options, dirs });
}

/** Gives each piece of work a new session, on the files as they are by then, one piece after another. */
export type SessionQueue = <Result>(work: (session: Session) => Promise<Result>) => Promise<Result>;

/** For a server. Its sessions share the caches, and follow no link out of the root. */
export function openSessionQueue(cwd: string, env: NodeJS.ProcessEnv, typed: readonly string[]): SessionQueue {
  let home = openFolders(cwd, env, typed);
  let caches: Caches | undefined;
  let latest: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = latest.then(() => {
      // It may have become a repository by now.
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
