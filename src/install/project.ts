import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { shellWord } from '../base/escape.js';
import { folderOf, joinPath, leavesRoot } from '../base/paths.js';
import { gitSetting } from '../repo/git/authorship.js';
import { gitLines } from '../repo/git/run.js';
import { filesIn } from '../repo/on-disk.js';
import { isExecutable } from '../repo/programs.js';
import { pathFromRoot, type Repository } from '../repo/workspace.js';

export type Manager = 'husky' | 'lefthook' | 'pre-commit' | 'git';

/** What a repository already has, as far as hooks go. */
export interface Project {
  repository: Repository;
  /** What git tracks, also outside a sparse checkout, and what it does not ignore. */
  files: ReadonlySet<string>;
  /** Paths are from the root, or absolute. A file that is not there reads as empty. */
  has(path: string): boolean;
  read(path: string): string;
  /** The folder of the package.json that holds, or would hold, adr-guard. */
  packageFolder: string | undefined;
  /** `core.hooksPath` as it is set, or empty. */
  hooksPath: string;
  /** The absolute folder that git takes hooks from. */
  hooksFolder: string;
  huskyFolder: string;
  lefthookConfig: string | undefined;
  /** Yarn 2 and later run no `prepare` script. */
  usesModernYarn: boolean;
}

export const PRE_COMMIT_CONFIG = '.pre-commit-config.yaml';

const LEFTHOOK_CONFIGS = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) =>
  ['yml', 'yaml', 'toml', 'json', 'jsonc'].map((type) => `${name}.${type}`),
);

function readIfThere(path: string): string {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : '';
}

/** The hooks in a folder that git would run. */
export function activeHooks(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder).filter((name) => /^[a-z-]+$/.test(name) && isExecutable(join(folder, name)))
    : [];
}

function findPackageFolder({ root }: Repository, cwd: string, files: ReadonlySet<string>): string | undefined {
  const upward: string[] = [];
  for (let folder = pathFromRoot(root, cwd, '.'); folder && !leavesRoot(folder); folder = folderOf(folder))
    upward.push(folder);
  const elsewhere = [...files]
    .filter((path) => path.endsWith('/package.json') && !path.includes('node_modules/'))
    .map(folderOf);
  const manifest = (folder: string): string => readIfThere(join(root, folder, 'package.json'));
  const near = [...upward, ''].filter((folder) => manifest(folder));
  return [...near, ...elsewhere].find((folder) => /"adr-guard"\s*:\s*"/.test(manifest(folder))) ?? near.at(-1);
}

export async function inspectProject(repository: Repository, cwd: string): Promise<Project> {
  const { root, commonDir } = repository;
  const files = new Set(gitLines(repository, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  const has = (path: string): boolean => existsSync(resolve(root, path));
  const read = (path: string): string => readIfThere(resolve(root, path));
  const packageFolder = findPackageFolder(repository, cwd, files);
  const hooksPath = await gitSetting(repository, 'core.hooksPath', 'path');
  const huskyInUse = /^(.*\.husky)(?:\/_)?\/?$|^(.*)\/_\/?$/.exec(hooksPath);
  const besidePackage = joinPath(packageFolder ?? '', '.husky');
  const hasModernYarn = (folder: string): boolean =>
    has(joinPath(folder, '.yarnrc.yml')) || /^__metadata:/m.test(read(joinPath(folder, 'yarn.lock')));
  return {
    repository,
    files,
    has,
    read,
    packageFolder,
    hooksPath,
    hooksFolder: hooksPath ? resolve(root, hooksPath) : join(commonDir, 'hooks'),
    huskyFolder:
      huskyInUse && !isAbsolute(hooksPath)
        ? (huskyInUse[1] ?? huskyInUse[2] ?? '').replace(/^\.\//, '')
        : has(besidePackage)
          ? besidePackage
          : '.husky',
    lefthookConfig: LEFTHOOK_CONFIGS.find(has) ?? LEFTHOOK_CONFIGS.find((path) => files.has(path)),
    usesModernYarn: ['', packageFolder ?? ''].some(hasModernYarn),
  };
}

/** From the root, which it may leave. */
export function hookPath({ repository: { root }, hooksFolder }: Project, hook: string): string {
  return joinPath(pathFromRoot(root, root, hooksFolder), hook);
}

/** The files where hooks are kept, also those that git ignores. */
export function hookFolderFiles(project: Project): string[] {
  const { root, commonDir } = project.repository;
  return [project.hooksFolder, join(commonDir, 'hooks'), project.huskyFolder].flatMap((folder) =>
    filesIn(root, pathFromRoot(root, root, folder)),
  );
}

export function isHuskyActive({ hooksPath, huskyFolder, hooksFolder, repository }: Project): boolean {
  return hooksPath !== '' && hooksFolder === resolve(repository.root, huskyFolder, '_');
}

/** The manager that the repository already uses, or else husky where there is a package to hold it. */
export function detectManager(project: Project): Manager {
  const { has, hooksPath, huskyFolder, packageFolder, lefthookConfig } = project;
  if (isHuskyActive(project)) return 'husky';
  if (lefthookConfig) return 'lefthook';
  if (hooksPath) return 'git';
  if ((has(PRE_COMMIT_CONFIG) || project.files.has(PRE_COMMIT_CONFIG)) && !has(huskyFolder)) return 'pre-commit';
  return packageFolder === undefined ? 'git' : 'husky';
}

/** How a hook, which runs in the root, calls adr-guard. Never through npx, which costs 14 Node starts. */
export function guardCommand({ has, packageFolder }: Project, binsAreOnPath: boolean): string {
  if (packageFolder === undefined) return 'adr-guard';

  const folders = [packageFolder, ''];
  const home = folders.find((folder) => has(joinPath(folder, 'node_modules/.bin/adr-guard')));
  if (home === undefined && folders.some((folder) => has(joinPath(folder, '.pnp.cjs')))) {
    return `yarn ${packageFolder && `--cwd ${shellWord(packageFolder)} `}run adr-guard`;
  }
  return home === undefined || (home === '' && binsAreOnPath)
    ? 'adr-guard'
    : shellWord(joinPath(home, 'node_modules/.bin/adr-guard'));
}
