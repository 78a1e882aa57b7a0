import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { unique } from '../base/collections.js';
import { orElse } from '../base/errors.js';
import { shellWord } from '../base/escape.js';
import { terminated } from '../base/prose.js';
import { removeFolder } from '../repo/held-files.js';
import { findProgram, isExecutable, systemFolders } from '../repo/programs.js';
import { scriptLines } from './our-lines.js';
import { isHuskyActive, type Project } from './project.js';

// An editor or a GUI client starts git with a short PATH. The launcher is a script in the git folder, with a list of
// where Node and adr-guard were when this clone was set up. So no tracked file holds a path of this machine.

type Kind = 'node' | 'bin' | 'folder';

/** Earlier places stay as a fallback, since a container and its host may share one clone. */
const MOST_OF_A_KIND = 4;

const HUSKY_MARK = ' # adr-guard: for git clients with a short PATH';

const folderOfLauncher = ({ repository }: Project): string => join(repository.commonDir, 'adr-guard-launcher');
const forShell = (path: string): string => path.split(sep).join('/');
const realPath = (path: string): string | undefined => orElse(undefined, () => realpathSync(path));

function listed(project: Project, kind: Kind): string[] {
  const lines = project.read(join(folderOfLauncher(project), 'places')).split('\n');
  return lines.filter((line) => line.startsWith(`${kind} `)).map((line) => line.slice(kind.length + 1));
}

/** What the launcher would use now. */
export function launcherPlaces(project: Project): { node?: string; bin?: string; folders: string[] } {
  const folders = listed(project, 'folder');
  return {
    node: listed(project, 'node').find(isExecutable),
    bin: listed(project, 'bin').find((path) => existsSync(path)),
    folders: sep === '/' ? folders : folders.map((folder) => folder.replace(/^\/([a-z])\//, '$1:/')),
  };
}

function currentPlaces(project: Project): Record<Kind, (string | undefined)[]> {
  const onPath = systemFolders(project.repository.env);
  const find = (name: string, folders: readonly string[]): string[] =>
    folders.flatMap((folder) => findProgram(name, [folder]) ?? []).filter((path) => !project.cameWithClone(path));
  // Yarn and version managers put wrappers there for one run.
  const lasting = onPath.filter((folder) => !folder.startsWith(tmpdir() + sep));
  // A package manager's link to Node outlives an upgrade, which removes the file itself.
  const link = find('node', lasting).find((path) => realPath(path) === process.execPath);
  const programs = [process.execPath, link, find('adr-guard', onPath)[0], find('yarn', lasting)[0]];
  return {
    node: [process.execPath, link],
    // Under Plug'n'Play it lies in an archive.
    bin: [process.versions.pnp ? undefined : realPath(project.bin)],
    // In the PATH of Git for Windows, a drive is a folder.
    folder: programs.map(
      (path) =>
        path && forShell(realPath(dirname(path)) ?? '').replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`),
    ),
  };
}

/** husky's runner is made anew in each clone. With these folders, it also serves a call that a team wrote by hand. */
function huskyRunner(project: Project, folders: readonly string[]): [path: string, text: string][] {
  const path = join(project.hooksFolder, 'h');
  if (!isHuskyActive(project) || !project.has(path) || project.cameWithClone(path)) return [];
  const [first = '', ...rest] = project.read(path).split('\n');
  const ours = folders.length ? [`PATH="$PATH":${shellWord(folders.join(':'))}${HUSKY_MARK}`] : [];
  return [[path, [first, ...ours, ...rest.filter((line) => !line.endsWith(HUSKY_MARK))].join('\n')]];
}

export const huskyHasPlaces = (project: Project): boolean =>
  isHuskyActive(project) && project.read(join(project.hooksFolder, 'h')).includes(HUSKY_MARK);

function outdatedFiles(project: Project): [path: string, text: string][] {
  const current = currentPlaces(project);
  const places = (kind: Kind): string[] =>
    unique([...current[kind].flatMap((path) => (path ? forShell(path) : [])), ...listed(project, kind)])
      .filter((path) => !path.includes('\n'))
      .slice(0, MOST_OF_A_KIND);
  const lines = (['node', 'bin', 'folder'] as const).flatMap((kind) => places(kind).map((path) => `${kind} ${path}`));
  const files: [string, string][] = [
    [join(folderOfLauncher(project), 'places'), terminated(lines)],
    [join(folderOfLauncher(project), 'start'), terminated(scriptLines('launcher'))],
    ...huskyRunner(project, places('folder')),
  ];
  return files.filter(([path, text]) => project.read(path) !== text);
}

export const isLauncherCurrent = (project: Project): boolean => !outdatedFiles(project).length;

/** A hook may be reading the file, so it is replaced whole. */
function replace([path, text]: [string, string]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

export function writeLauncher(project: Project): undefined {
  outdatedFiles(project).forEach(replace);
}

/** For a hook, which never writes to the work tree, where husky's runner lies. A read-only clone does without. */
export function renewLauncher(project: Project): void {
  const own = outdatedFiles(project).filter(([path]) => dirname(path) === folderOfLauncher(project));
  orElse(undefined, () => own.forEach(replace));
}

export const hasLauncher = (project: Project): boolean => project.has(join(folderOfLauncher(project), 'start'));

export function removeLauncher(project: Project): undefined {
  huskyRunner(project, []).forEach(replace);
  removeFolder(folderOfLauncher(project));
}
