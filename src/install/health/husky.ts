import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { tryGit } from '../../repo/git/run.js';
import { systemFolders } from '../../repo/programs.js';
import { withScratchFolder } from '../../repo/scratch-folder.js';
import { outputSummary } from '../external-programs.js';
import type { Project } from '../project.js';
import { followScript } from './call.js';
import { fault, type Outcome, type Route } from './outcome.js';

const PROBE_PREFIX = 'adr-guard was reached with ';

/**
 * True for a hook file that husky generated. Such a file only sources husky's runner, the script `h` in the same
 * folder.
 */
export const isHuskyHook = (text: string): boolean => /^\. "[^\n]*\/h"\s*$/m.test(text);

/**
 * Makes git run husky's runner on a probe script that prints PATH, in place of the team's script, and returns the
 * output. This also runs the user's husky start-up file, which may turn husky off or change PATH.
 */
function probeRunner({ repository }: Project, runner: string, hook: string): string {
  return withScratchFolder((folder) => {
    writeFileSync(join(folder, hook), `printf '\\n%s\\n' "${PROBE_PREFIX}$PATH"\n`);
    const alias = `alias.adr-guard-probe=!sh -c '. "$ADR_GUARD_RUNNER"' "$ADR_GUARD_PROBE"`;
    const env = { ...repository.env, ADR_GUARD_RUNNER: runner, ADR_GUARD_PROBE: `${folder}/_/${hook}` };
    const { stdout, stderr } = tryGit({ ...repository, env }, ['-c', alias, 'adr-guard-probe']);
    return `${stdout}${stderr}`;
  });
}

export function followHusky(project: Project, hook: string): Route {
  const { repository, hooksFolder, read } = project;
  const runner = join(hooksFolder, 'h');
  if (!project.has(runner)) return fault(`husky's ${runner} is missing`);
  if (repository.env.HUSKY === '0') return fault('HUSKY=0 is set, so husky skips every hook', 'unset HUSKY');
  let folders = [join(repository.root, 'node_modules', '.bin'), ...systemFolders(repository.env)];
  if (!project.isTrackedByGit(runner)) {
    const output = probeRunner(project, runner, hook);
    const path = new RegExp(`^${PROBE_PREFIX}(.*)`, 'm').exec(output)?.[1];
    if (path === undefined)
      return fault(
        `husky exits before it runs the hook${output.trim() && `: ${outputSummary(output)}`}`,
        'look in ~/.config/husky/init.sh for HUSKY=0, an `exit` or an error',
      );
    // On Windows the shell prints PATH in its own format (`/c/...`), so keep the default folders there.
    if (process.platform !== 'win32') folders = path.split(delimiter).map((entry) => resolve(repository.root, entry));
  }
  const script = read(join(dirname(hooksFolder), hook));
  return followScript(project, hook, script, { through: 'husky', stopsOnError: true, folders });
}

const SOURCES_HUSKY_8_RUNNER = /^\. .*\/_\/husky\.sh/m;

const TURNS_HUSKY_OFF = /^(?:exit\b|(?:export +)?HUSKY=0)/m;

/**
 * Returns a fault if this is a husky 8 hook whose runner is missing or turned off. In husky 8, git runs the team's
 * script directly, and that script sources the runner.
 */
export function oldHuskyFault(
  { repository: { env }, hooksFolder, has, read }: Project,
  text: string,
): Outcome | undefined {
  if (!SOURCES_HUSKY_8_RUNNER.test(text)) return undefined;
  if (!has(join(hooksFolder, '_', 'husky.sh')))
    return fault("this checkout lacks husky's _/husky.sh", 'install the dependencies here');
  const isOff = env.HUSKY === '0' || TURNS_HUSKY_OFF.test(read(`${env.HOME}/.huskyrc`));
  return isOff ? fault('husky is told to skip every hook', 'unset HUSKY, and look in ~/.huskyrc') : undefined;
}
