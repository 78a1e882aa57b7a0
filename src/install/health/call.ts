import { basename, dirname, join, resolve } from 'node:path';
import { action, remedy } from '../../base/remedy.js';
import { findProgram, isExecutable, systemFolders } from '../../repo/programs.js';
import { runTool } from '../installers.js';
import { launcherPlaces } from '../launcher.js';
import { START } from '../our-lines.js';
import type { Project } from '../project.js';
import { fault, type Outcome, type Route, warning, worst } from './outcome.js';
import { judgeScript } from './script.js';
import { guardWord, stopsOnError } from './shell.js';

/** Git for Windows starts a script whatever its line ends, and finds the program of its first line in its own way. */
const IS_WINDOWS = process.platform === 'win32';

const RUNNERS = /^(?:npx|npm|pnpm|yarn|bunx?)$/;

function missing({ repository, packageFolder }: Project): Outcome {
  const message = 'it calls adr-guard, which is not installed where the hook looks';
  if (repository.isBare) return fault(message, remedy`run ${action('init')} again`);
  if (packageFolder === undefined) return fault(message, 'install adr-guard globally, and have its folder on PATH');
  return fault(message, "install this project's dependencies, with adr-guard among them");
}

function tryProgram(project: Project, hook: string, program: string, folders: string[]): Outcome | undefined {
  if (project.cameWithClone(program)) return undefined;
  // Windows starts no script by its first line.
  const [start, ...script] = program.endsWith('.cjs') ? ([process.execPath, program] as const) : ([program] as const);
  const { isOk, output } = runTool(project, start, [...script, 'help', hook], folders);
  if (isOk && output.includes(`Usage: adr-guard ${hook}`)) return undefined;
  return fault(
    `${program} does not start as an adr-guard that has this hook: ${output}`,
    'install adr-guard again, and have Node 20 or later on PATH',
  );
}

/** Finds the program as the hook would, and has it say that it knows this hook. */
function tryCall(project: Project, hook: string, words: readonly string[], onPath: string[]): Outcome | undefined {
  const { root } = project.repository;
  const noted = words[0] === START ? launcherPlaces(project) : undefined;
  const folders = [...onPath, ...(noted?.folders ?? [])];
  const at = guardWord(words, hook);
  const word = words[at] ?? '$';
  if (/[$`]|^~/.test(word)) return undefined;
  const runner = words.slice(0, at).find((before) => RUNNERS.test(before));
  if (runner) {
    // A runner may fetch, or be a script of the repository, so it is not started.
    const homes = ['', project.packageFolder ?? ''];
    const marks = homes.flatMap((home) => ['node_modules/.bin/adr-guard', '.pnp.cjs'].map((mark) => join(home, mark)));
    if (!findProgram(runner, folders)) return fault(`it calls ${runner}, which is not on PATH`, `install ${runner}`);
    const isNamed = words.some((given) => /^(?:--package|-p$)/.test(given));
    return isNamed || marks.some(project.has) || findProgram('adr-guard', folders) ? undefined : missing(project);
  }
  const path = resolve(root, word);
  if (word.endsWith('.cjs')) return project.has(path) ? tryProgram(project, hook, path, folders) : missing(project);
  const program = word.includes('/') ? findProgram(basename(path), [dirname(path)]) : findProgram(word, folders);
  if (program) return tryProgram(project, hook, program, folders);
  const { message, help = '' } = missing(project);
  if (!noted?.bin) return fault(message, help);
  return tryProgram(project, hook, noted.bin, folders) ?? warning(`${message}, so it uses ${noted.bin}`, help);
}

export interface Launch {
  /** The manager that starts the script, where git does not. */
  through?: string;
  stopsOnError?: boolean;
  /** Something that was not read runs first, and may set PATH. */
  hasPrelude?: boolean;
  /** The script's PATH, where that is not the user's. */
  folders?: string[];
}

/** From the text that git or a manager hands to a shell, to the program that it starts. */
export function followScript(project: Project, hook: string, text: string, launch: Launch = {}): Route {
  const { through, folders = systemFolders(project.repository.env) } = launch;
  const route = judgeScript({
    text,
    hook,
    stopsOnError: launch.stopsOnError ?? stopsOnError(text),
    read: project.read,
  });
  if (route.state === 'fault' || !route.call?.length) return route;
  const failure = tryCall(project, hook, route.call, folders);
  const before = text.slice(0, Math.max(0, text.indexOf(route.call[guardWord(route.call, hook)] ?? '')));
  const looksElsewhere =
    launch.hasPrelude || /^[^#\n]*(?:\bPATH=|\bcd |^\s*(?:\.|source) (?!.*husky\.sh))/m.test(before);
  return worst(
    route.state === 'ok' && through ? { ...route, message: `runs through ${through}` } : route,
    failure?.state === 'fault' && looksElsewhere && !project.repository.isBare
      ? warning(`${failure.message}, unless what runs before it changes that`, failure.help ?? '')
      : failure,
    text.includes('\r') &&
      !IS_WINDOWS &&
      warning(
        'its file has CRLF line ends, which the shell may misread',
        'save it with LF, and pin that in .gitattributes with `eol=lf`',
      ),
  );
}

/** Git starts a hook's file by its first line. */
export function interpreterFault({ repository }: Project, text: string): Outcome | undefined {
  if (IS_WINDOWS) return undefined;
  const [line = '', program = '', name = ''] = /^#! *([^ \t\n]+)(?: +(?:-S +)?([^ \t\n]+))?.*\r?/.exec(text) ?? [];
  if (line.includes('\r')) return fault('its file has CRLF line ends, so git cannot start it', 'save it with LF');
  const isThere = program.endsWith('/env') ? findProgram(name, systemFolders(repository.env)) : isExecutable(program);
  return !line || isThere
    ? undefined
    : fault(`its first line, \`${line}\`, names a program that is not here`, 'install it, or change that line');
}
