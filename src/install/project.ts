import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { folderOf, foldersAbove, joinPath, leavesRoot } from '../base/paths.js';
import { isSkippedForLogs } from '../log/file-kinds.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { askGit, gitLines } from '../repo/git/run.js';
import { filesIn, relativeDiskPath } from '../repo/on-disk.js';
import { isExecutable } from '../repo/programs.js';
import { pathFromRoot, type Repository } from '../repo/workspace.js';

export type Manager = 'husky' | 'lefthook' | 'pre-commit' | 'git';

/** The facts about a repository that matter for installing and checking hooks. */
export interface Project {
  repository: Repository;
  /**
   * The names of the hooks that adr-guard uses here: `pre-receive` in a bare repository, and the client hooks
   * otherwise.
   */
  hooks: readonly string[];
  /** The working directory of this process. */
  cwd: string;
  /** The path by which adr-guard was started. */
  bin: string;
  /** All tracked files, including those outside a sparse checkout, and all untracked files that git does not ignore. */
  files: ReadonlySet<string>;
  /** True if the path exists on disk. Here and in `read`, a path is absolute or relative to the repository root. */
  has(path: string): boolean;
  /** Returns a file's text, or an empty string if there is no such file. */
  read(path: string): string;
  /** Returns the text of the file that git would run for this hook. */
  readHook(hook: string): string;
  /**
   * True if git tracks this program, or the file that it links to. Such a program is untrusted, and must not be run.
   */
  isTrackedByGit(program: string): boolean;
  /** The folder of the package.json that lists adr-guard, or that it would be added to. Undefined if there is none. */
  packageFolder: string | undefined;
  /** True if that package.json lists adr-guard, so installing the dependencies installs it. */
  isDependency: boolean;
  /** The value of `core.hooksPath`, or an empty string if it is not set. */
  hooksPath: string;
  /** The git config scope that sets `core.hooksPath`, such as `local` or `global`. `command` means the environment. */
  hooksPathScope: string;
  /** The absolute path of the folder from which git runs hooks. */
  hooksFolder: string;
  huskyFolder: string;
  /** A tracked folder of hooks, such as `.githooks`, that git does not use in this clone. */
  unusedHooksFolder: string | undefined;
  lefthookConfig: string | undefined;
  /** The config file of pre-commit or prek, if there is one. */
  frameworkConfig: string | undefined;
  /** True for Yarn 2 and later, which do not run the `prepare` script. */
  usesModernYarn: boolean;
}

/** The config files of pre-commit and prek, in the order in which prek looks for them. */
export const FRAMEWORK_CONFIGS = ['prek.toml', '.pre-commit-config.yaml', '.pre-commit-config.yml'];

const TEAM_HOOK_PATH = /(?:^|\/)(?:\.?git[-_]?hooks|\.hooks)\/(?:pre-[a-z-]+|post-[a-z]+|(?:prepare-)?commit-msg)$/;

const GUARD_DEPENDENCY = /"adr-guard"\s*:\s*"/;

const LEFTHOOK_CONFIGS = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((type) => `${name}.${type}`),
);

function readIfThere(path: string): string {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
}

/** The names of the files in a folder that git could run as hooks. */
export function activeHooks(folder: string): string[] {
  return filesIn(folder, '').filter((name) => /^[a-z\d-]+$/.test(name) && isExecutable(join(folder, name)));
}

function findPackageFolder({ root }: Repository, cwd: string, files: ReadonlySet<string>): string | undefined {
  const start = pathFromRoot(root, cwd, '.');
  const upward = leavesRoot(start) ? [] : [start, ...foldersAbove(start)];
  const elsewhere = [...files]
    .filter((path) => path.endsWith('/package.json') && !path.includes('node_modules/'))
    .map(folderOf);
  const manifest = (folder: string): string => readIfThere(join(root, folder, 'package.json'));
  const near = [...upward, ''].filter((folder) => manifest(folder));
  return [...near, ...elsewhere].find((folder) => GUARD_DEPENDENCY.test(manifest(folder))) ?? near.at(-1);
}

/** A `core.hooksPath` that husky set: `.husky`, `.husky/_` or `<folder>/_`. One of the groups is husky's folder. */
const HUSKY_HOOKS_PATH = /^(.*\.husky)(?:\/_)?\/?$|^(.*)\/_\/?$/;
const MODERN_YARN_LOCKFILE = /^__metadata:/m;

export function inspectProject(repository: Repository, { cwd, bin }: { cwd: string; bin: string }): Project {
  const { root, isBare } = repository;
  const listed = isBare
    ? []
    : gitLines(repository, ['ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard']);
  const files = new Set(listed.map((entry) => entry.slice(2)));
  const tracked = new Set(listed.filter((entry) => entry[0] !== '?').map((entry) => entry.slice(2)));
  const has = (path: string): boolean => existsSync(resolve(root, path));
  const read = (path: string): string => readIfThere(resolve(root, path));
  const packageFolder = isBare ? undefined : findPackageFolder(repository, cwd, files);
  const setting = askGit(repository, ['config', '--show-scope', '--type=path', '--get', 'core.hooksPath']);
  const [hooksPathScope = '', hooksPath = ''] = setting?.split(/\t(.*)/s) ?? [];
  // Ask git for the path of a hook and take its folder. Git treats an empty `core.hooksPath` as the file system's root.
  const hooksFolder = dirname(resolve(root, askGit(repository, ['rev-parse', '--git-path', 'hooks/hook']) ?? ''));
  const teamHook = [...tracked].find((path) => TEAM_HOOK_PATH.test(path) && !isSkippedForLogs(path));
  const teamFolder = teamHook && folderOf(teamHook);
  const isInUse = (folder: string): boolean =>
    has(folder) && has(hooksFolder) && realpathSync(join(root, folder)) === realpathSync(hooksFolder);
  const configAmong = (paths: string[]): string | undefined => paths.find(has) ?? paths.find((path) => files.has(path));
  const [, named, other] = (!isAbsolute(hooksPath) && HUSKY_HOOKS_PATH.exec(hooksPath)) || [];
  const huskyInUse = (named ?? other)?.replace(/^\.\//, '');
  const besidePackage = joinPath(packageFolder ?? '', '.husky');
  const hasModernYarn = (folder: string): boolean =>
    has(joinPath(folder, '.yarnrc.yml')) || MODERN_YARN_LOCKFILE.test(read(joinPath(folder, 'yarn.lock')));
  return {
    repository,
    hooks: isBare ? ['pre-receive'] : HOOK_NAMES,
    cwd,
    bin,
    files,
    has,
    read,
    readHook: (hook) => read(join(hooksFolder, hook)),
    isTrackedByGit: (program) =>
      [relativeDiskPath(root, program), pathFromRoot(root, root, program)]
        .flatMap((path) => [path, ...foldersAbove(path)])
        .some((path) => tracked.has(path)),
    packageFolder,
    isDependency: packageFolder !== undefined && GUARD_DEPENDENCY.test(read(joinPath(packageFolder, 'package.json'))),
    hooksPath,
    hooksPathScope,
    hooksFolder,
    huskyFolder: huskyInUse ?? (has(besidePackage) ? besidePackage : '.husky'),
    unusedHooksFolder: teamFolder && !isInUse(teamFolder) ? teamFolder : undefined,
    lefthookConfig: configAmong(LEFTHOOK_CONFIGS),
    frameworkConfig: configAmong(FRAMEWORK_CONFIGS),
    usesModernYarn: ['', packageFolder ?? ''].some(hasModernYarn),
  };
}

/** The path of a hook's file, relative to the repository root. It may start with `../`. */
export function hookPath({ repository: { root }, hooksFolder }: Project, hook: string): string {
  return joinPath(pathFromRoot(root, root, hooksFolder), hook);
}

/** Git's default hooks folder (`.git/hooks`), which it uses when `core.hooksPath` is not set. */
export function defaultHooksFolder({ repository }: Project): string {
  return join(repository.commonDir, 'hooks');
}

const NULL_DEVICE_OR_EMPTY = /^(?:\/dev\/null|NUL|)$/i;

export function hooksAreOff({ hooksPath, hooksPathScope }: Project): boolean {
  return hooksPathScope !== '' && NULL_DEVICE_OR_EMPTY.test(hooksPath);
}

export function isHuskyActive({ hooksPath, huskyFolder, hooksFolder, repository }: Project): boolean {
  return hooksPath !== '' && hooksFolder === resolve(repository.root, huskyFolder, '_');
}
