import { basename, dirname, join, resolve } from 'node:path';
import { action, remedy } from '../../base/remedy.js';
import { findProgram, isExecutable, systemFolders } from '../../repo/programs.js';
import { runTool } from '../external-programs.js';
import { launcherPaths } from '../launcher.js';
import { START_FUNCTION } from '../our-lines.js';
import type { Project } from '../project.js';
import { fault, type Outcome, type Route, warning, worstOutcome } from './outcome.js';
import { judgeScript } from './script.js';
import { guardWordIndex, stopsOnError } from './shell.js';

/**
 * Git for Windows runs a script with any line ends, and resolves its shebang in its own way. The checks of those two
 * things are skipped there.
 */
const IS_WINDOWS = process.platform === 'win32';

const PACKAGE_RUNNER = /^(?:npx|npm|pnpm|yarn|bunx?)$/;

function notInstalledFault({ repository, packageFolder }: Project): Outcome {
  const message = 'it calls adr-guard, which is not installed where the hook looks';
  if (repository.isBare) return fault(message, remedy`run ${action('init')} again`);
  if (packageFolder === undefined) return fault(message, 'install adr-guard globally, and put its folder on PATH');
  return fault(message, "install this project's dependencies, with adr-guard among them");
}

/**
 * Runs `<program> help <hook>` to test that the program is a working adr-guard, and returns a fault if it is not. A
 * program that git tracks is never run.
 */
function tryProgram(project: Project, hook: string, program: string, folders: string[]): Outcome | undefined {
  if (project.isTrackedByGit(program)) return undefined;
  // Start a `.cjs` file through Node, because Windows does not support shebangs.
  const [start, ...script] = program.endsWith('.cjs') ? ([process.execPath, program] as const) : ([program] as const);
  const { isOk, output } = runTool(project, start, [...script, 'help', hook], folders);
  if (isOk && output.includes(`Usage: adr-guard ${hook}`)) return undefined;
  return fault(
    `${program} does not run, or is not an adr-guard that supports this hook: ${output}`,
    'install adr-guard again, and put Node 20 or later on PATH',
  );
}

/** The flag that names the package for a runner to fetch, as in `npx --package <url> adr-guard`. */
const PACKAGE_FLAG = /^(?:--package|-p$)/;

/**
 * Looks up the called program as the hook would, and tests that it supports this hook. Returns undefined if no problem
 * was found.
 */
function tryCall(project: Project, hook: string, words: readonly string[], onPath: string[]): Outcome | undefined {
  const { root } = project.repository;
  const launcher = words[0] === START_FUNCTION ? launcherPaths(project) : undefined;
  const folders = [...onPath, ...(launcher?.folders ?? [])];
  const at = guardWordIndex(words, hook);
  const word = words[at] ?? '$';
  if (/[$`]|^~/.test(word)) return undefined;
  const runner = words.slice(0, at).find((before) => PACKAGE_RUNNER.test(before));
  if (runner) {
    // Never start a package runner such as npx: it may download code or run a script from the repository. Only check
    // that the runner and adr-guard are installed.
    const packageFolders = ['', project.packageFolder ?? ''];
    const installedFiles = packageFolders.flatMap((home) =>
      ['node_modules/.bin/adr-guard', '.pnp.cjs'].map((file) => join(home, file)),
    );
    if (!findProgram(runner, folders)) return fault(`it calls ${runner}, which is not on PATH`, `install ${runner}`);
    const namesPackage = words.some((given) => PACKAGE_FLAG.test(given));
    return namesPackage || installedFiles.some(project.has) || findProgram('adr-guard', folders)
      ? undefined
      : notInstalledFault(project);
  }
  const path = resolve(root, word);
  if (word.endsWith('.cjs'))
    return project.has(path) ? tryProgram(project, hook, path, folders) : notInstalledFault(project);
  const program = word.includes('/') ? findProgram(basename(path), [dirname(path)]) : findProgram(word, folders);
  if (program) return tryProgram(project, hook, program, folders);
  const { message, help = '' } = notInstalledFault(project);
  if (!launcher?.bin) return fault(message, help);
  return tryProgram(project, hook, launcher.bin, folders) ?? warning(`${message}, so it uses ${launcher.bin}`, help);
}

/** How a hook's script is started. */
interface LaunchOptions {
  /** The name of the hook manager that starts the script. Undefined if git starts it directly. */
  through?: string;
  stopsOnError?: boolean;
  /** True if code that was not analysed runs before the script and may change PATH, such as lefthook's `rc` file. */
  hasPrelude?: boolean;
  /** The folders on the script's PATH. Default: the user's PATH. */
  folders?: string[];
}

/** A shell line that sets PATH, changes the directory, or sources a file other than husky's. */
const MAY_CHANGE_PROGRAM_LOOKUP = /^[^#\n]*(?:\bPATH=|\bcd |^\s*(?:\.|source) (?!.*husky\.sh))/m;

/**
 * Checks a script that git or a hook manager gives to a shell: whether it calls adr-guard, and whether the called
 * program is installed and works.
 */
export function followScript(project: Project, hook: string, text: string, launch: LaunchOptions = {}): Route {
  const { through, folders = systemFolders(project.repository.env) } = launch;
  const route = judgeScript({
    text,
    hook,
    stopsOnError: launch.stopsOnError ?? stopsOnError(text),
    read: project.read,
  });
  if (route.state === 'fault' || !route.call?.length) return route;
  const failure = tryCall(project, hook, route.call, folders);
  const before = text.slice(0, Math.max(0, text.indexOf(route.call[guardWordIndex(route.call, hook)] ?? '')));
  const lookupMayDiffer = launch.hasPrelude || MAY_CHANGE_PROGRAM_LOOKUP.test(before);
  return worstOutcome(
    route.state === 'ok' && through ? { ...route, message: `runs through ${through}` } : route,
    failure?.state === 'fault' && lookupMayDiffer && !project.repository.isBare
      ? warning(
          `${failure.message}, unless an earlier command changes PATH or the working directory`,
          failure.help ?? '',
        )
      : failure,
    text.includes('\r') &&
      !IS_WINDOWS &&
      warning(
        'its file has CRLF line ends, which the shell may misread',
        'save it with LF, and pin that in .gitattributes with `eol=lf`',
      ),
  );
}

/** Returns a fault if git cannot start the hook file, because its shebang ends in CRLF or names a missing program. */
export function interpreterFault({ repository }: Project, text: string): Outcome | undefined {
  if (IS_WINDOWS) return undefined;
  const [line = '', program = '', name = ''] = /^#! *([^ \t\n]+)(?: +(?:-S +)?([^ \t\n]+))?.*\r?/.exec(text) ?? [];
  if (line.includes('\r')) return fault('its file has CRLF line ends, so git cannot start it', 'save it with LF');
  const isThere = program.endsWith('/env') ? findProgram(name, systemFolders(repository.env)) : isExecutable(program);
  return !line || isThere
    ? undefined
    : fault(`its first line, \`${line}\`, names a program that is not installed`, 'install it, or change that line');
}
