import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { folderOf, foldersAbove, joinPath, leavesRoot } from '../base/paths.js';
import { isInCopiedFolder } from '../log/file-kinds.js';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { askGit, gitLines } from '../repo/git/run.js';
import { filesIn, wayBetween } from '../repo/on-disk.js';
import { isExecutable } from '../repo/programs.js';
import { pathFromRoot, type Repository } from '../repo/workspace.js';

export type Manager = 'husky' | 'lefthook' | 'pre-commit' | 'git';

/** What a repository already has, as far as hooks go. */
export interface Project {
  repository: Repository;
  /** The hooks that guard it. */
  hooks: readonly string[];
  /** The folder that this run was started in, and the path that it was started by. */
  cwd: string;
  bin: string;
  /** What git tracks, also outside a sparse checkout, and what it does not ignore. */
  files: ReadonlySet<string>;
  /** Paths are from the root, or absolute. A file that is not there reads as empty. */
  has(path: string): boolean;
  read(path: string): string;
  /** The file that git would run for it. */
  readHook(hook: string): string;
  /** Whether git tracks this program, or what it links to, so that it must not be started. */
  cameWithClone(program: string): boolean;
  /** The folder of the package.json that holds, or would hold, adr-guard. */
  packageFolder: string | undefined;
  /** Whether that package.json names adr-guard, so that an install brings it. */
  isDependency: boolean;
  /** `core.hooksPath` as it is set, or empty. */
  hooksPath: string;
  /** Which of git's configs sets it. `command` is the environment. */
  hooksPathScope: string;
  /** The absolute folder that git takes hooks from. */
  hooksFolder: string;
  huskyFolder: string;
  /** A tracked folder of hooks, such as `.githooks`, that git is not pointed at. */
  unusedHooksFolder: string | undefined;
  lefthookConfig: string | undefined;
  frameworkConfig: string | undefined;
  /** Yarn 2 and later run no `prepare` script. */
  usesModernYarn: boolean;
}

/** In the order that prek prefers them. */
export const FRAMEWORK_CONFIGS = ['prek.toml', '.pre-commit-config.yaml', '.pre-commit-config.yml'];

const TEAM_HOOK = /(?:^|\/)(?:\.?git[-_]?hooks|\.hooks)\/(?:pre-[a-z-]+|post-[a-z]+|(?:prepare-)?commit-msg)$/;

const NAMES_GUARD = /"adr-guard"\s*:\s*"/;

const LEFTHOOK_CONFIGS = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((type) => `${name}.${type}`),
);

function readIfThere(path: string): string {
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
}

/** The hooks in a folder that git would run. */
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
  return [...near, ...elsewhere].find((folder) => NAMES_GUARD.test(manifest(folder))) ?? near.at(-1);
}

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
  // To git, an empty value is the root of the file system.
  const hooksFolder = dirname(resolve(root, askGit(repository, ['rev-parse', '--git-path', 'hooks/hook']) ?? ''));
  const teamHook = [...tracked].find((path) => TEAM_HOOK.test(path) && !isInCopiedFolder(path));
  const teamFolder = teamHook && folderOf(teamHook);
  const isInUse = (folder: string): boolean =>
    has(folder) && has(hooksFolder) && realpathSync(join(root, folder)) === realpathSync(hooksFolder);
  const configAmong = (paths: string[]): string | undefined => paths.find(has) ?? paths.find((path) => files.has(path));
  const [, named, other] = (!isAbsolute(hooksPath) && /^(.*\.husky)(?:\/_)?\/?$|^(.*)\/_\/?$/.exec(hooksPath)) || [];
  const huskyInUse = (named ?? other)?.replace(/^\.\//, '');
  const besidePackage = joinPath(packageFolder ?? '', '.husky');
  const hasModernYarn = (folder: string): boolean =>
    has(joinPath(folder, '.yarnrc.yml')) || /^__metadata:/m.test(read(joinPath(folder, 'yarn.lock')));
  return {
    repository,
    hooks: isBare ? ['pre-receive'] : HOOK_NAMES,
    cwd,
    bin,
    files,
    has,
    read,
    readHook: (hook) => read(join(hooksFolder, hook)),
    cameWithClone: (program) =>
      [wayBetween(root, program), pathFromRoot(root, root, program)]
        .flatMap((path) => [path, ...foldersAbove(path)])
        .some((path) => tracked.has(path)),
    packageFolder,
    isDependency: packageFolder !== undefined && NAMES_GUARD.test(read(joinPath(packageFolder, 'package.json'))),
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

/** From the root, which it may leave. */
export function hookPath({ repository: { root }, hooksFolder }: Project, hook: string): string {
  return joinPath(pathFromRoot(root, root, hooksFolder), hook);
}

/** The one that git reads when nothing sets `core.hooksPath`. */
export function ownHooksFolder({ repository }: Project): string {
  return join(repository.commonDir, 'hooks');
}

export function hooksAreOff({ hooksPath, hooksPathScope }: Project): boolean {
  return hooksPathScope !== '' && /^(?:\/dev\/null|NUL|)$/i.test(hooksPath);
}

export function isHuskyActive({ hooksPath, huskyFolder, hooksFolder, repository }: Project): boolean {
  return hooksPath !== '' && hooksFolder === resolve(repository.root, huskyFolder, '_');
}
