import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { unique } from '../base/collections.js';
import { orElse } from '../base/errors.js';
import { shellWord } from '../base/escape.js';
import { terminated } from '../base/prose.js';
import { removeFolder } from '../repo/busy-files.js';
import { findProgram, isExecutable, systemFolders } from '../repo/programs.js';
import { scriptLines } from './our-lines.js';
import { isHuskyActive, type Project } from './project.js';

// An editor or a GUI client often starts git with a minimal PATH that lacks Node. The launcher is a script in the git
// folder, with a file `places` that lists where Node and adr-guard were when this clone was set up. This keeps
// machine-specific paths out of tracked files.

/** The first word of a line in `places`: the line has the path of Node, of adr-guard, or of a folder to add to PATH. */
type LauncherPathKind = 'node' | 'bin' | 'folder';

/**
 * How many paths of each kind to keep. Older paths stay as fallbacks, because a container and its host may share one
 * clone.
 */
const MAX_PATHS_PER_KIND = 4;

const HUSKY_MARK = ' # adr-guard: for git clients with a short PATH';

const folderOfLauncher = ({ repository }: Project): string => join(repository.commonDir, 'adr-guard-launcher');
const forShell = (path: string): string => path.split(sep).join('/');
const realPath = (path: string): string | undefined => orElse(undefined, () => realpathSync(path));

function recordedPaths(project: Project, kind: LauncherPathKind): string[] {
  const lines = project.read(join(folderOfLauncher(project), 'places')).split('\n');
  return lines.filter((line) => line.startsWith(`${kind} `)).map((line) => line.slice(kind.length + 1));
}

/** The Node, the adr-guard script and the extra PATH folders that the launcher would use if it ran now. */
export function launcherPaths(project: Project): { node?: string; bin?: string; folders: string[] } {
  const folders = recordedPaths(project, 'folder');
  return {
    node: recordedPaths(project, 'node').find(isExecutable),
    bin: recordedPaths(project, 'bin').find((path) => existsSync(path)),
    folders: sep === '/' ? folders : folders.map((folder) => folder.replace(/^\/([a-z])\//, '$1:/')),
  };
}

/** The paths that this process would record for the launcher. */
function currentPaths(project: Project): Record<LauncherPathKind, (string | undefined)[]> {
  const onPath = systemFolders(project.repository.env);
  const find = (name: string, folders: readonly string[]): string[] =>
    folders.flatMap((folder) => findProgram(name, [folder]) ?? []).filter((path) => !project.isTrackedByGit(path));
  // Skip folders in the temp directory, where Yarn and version managers put wrappers that last for only one run.
  const permanent = onPath.filter((folder) => !folder.startsWith(tmpdir() + sep));
  // Also record a symbolic link to this Node. An upgrade removes the real file, but a package manager keeps its link.
  const link = find('node', permanent).find((path) => realPath(path) === process.execPath);
  const programs = [process.execPath, link, find('adr-guard', onPath)[0], find('yarn', permanent)[0]];
  return {
    node: [process.execPath, link],
    // Under Yarn Plug'n'Play, adr-guard is inside a zip archive, so it has no path that the launcher could run.
    bin: [process.versions.pnp ? undefined : realPath(project.bin)],
    // Git for Windows writes `C:/tools` as `/c/tools` in PATH.
    folder: programs.map(
      (path) =>
        path && forShell(realPath(dirname(path)) ?? '').replace(/^([a-z]):/i, (_, drive) => `/${drive.toLowerCase()}`),
    ),
  };
}

/**
 * Returns husky's runner script with a line that adds these folders to PATH, or nothing if it must not be edited. Each
 * clone generates its own runner, and the line also helps a call to adr-guard that a team wrote by hand.
 */
function editedHuskyRunner(project: Project, folders: readonly string[]): [path: string, text: string][] {
  const path = join(project.hooksFolder, 'h');
  if (!isHuskyActive(project) || !project.has(path) || project.isTrackedByGit(path)) return [];
  const [first = '', ...rest] = project.read(path).split('\n');
  const ours = folders.length ? [`PATH="$PATH":${shellWord(folders.join(':'))}${HUSKY_MARK}`] : [];
  return [[path, [first, ...ours, ...rest.filter((line) => !line.endsWith(HUSKY_MARK))].join('\n')]];
}

export const huskyRunnerHasPaths = (project: Project): boolean =>
  isHuskyActive(project) && project.read(join(project.hooksFolder, 'h')).includes(HUSKY_MARK);

/** The launcher's files whose content on disk is out of date, each with its new text. */
function outdatedFiles(project: Project): [path: string, text: string][] {
  const current = currentPaths(project);
  const places = (kind: LauncherPathKind): string[] =>
    unique([...current[kind].flatMap((path) => (path ? forShell(path) : [])), ...recordedPaths(project, kind)])
      .filter((path) => !path.includes('\n'))
      .slice(0, MAX_PATHS_PER_KIND);
  const lines = (['node', 'bin', 'folder'] as const).flatMap((kind) => places(kind).map((path) => `${kind} ${path}`));
  const files: [string, string][] = [
    [join(folderOfLauncher(project), 'places'), terminated(lines)],
    [join(folderOfLauncher(project), 'start'), terminated(scriptLines('launcher'))],
    ...editedHuskyRunner(project, places('folder')),
  ];
  return files.filter(([path, text]) => project.read(path) !== text);
}

export const isLauncherCurrent = (project: Project): boolean => !outdatedFiles(project).length;

/** Replaces a file atomically, because a running hook may be reading it. */
function replace([path, text]: [string, string]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

export function writeLauncher(project: Project): undefined {
  outdatedFiles(project).forEach(replace);
}

/**
 * Updates the launcher from inside a hook. It skips husky's runner, because a hook never writes to the work tree.
 * Errors are ignored, so that a read-only clone still works.
 */
export function renewLauncher(project: Project): void {
  const own = outdatedFiles(project).filter(([path]) => dirname(path) === folderOfLauncher(project));
  orElse(undefined, () => own.forEach(replace));
}

export const hasLauncher = (project: Project): boolean => project.has(join(folderOfLauncher(project), 'start'));

export function removeLauncher(project: Project): undefined {
  editedHuskyRunner(project, []).forEach(replace);
  removeFolder(folderOfLauncher(project));
}
