import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { tryGit } from '../../repo/git/run.js';
import { systemFolders } from '../../repo/programs.js';
import { withScratchFolder } from '../../repo/scratch-folder.js';
import { gist } from '../installers.js';
import type { Project } from '../project.js';
import { followScript } from './call.js';
import { fault, type Outcome, type Route } from './outcome.js';

const MARK = 'adr-guard was reached with ';

/** husky's own hook files only hand over to its runner beside them. */
export const isHuskyHook = (text: string): boolean => /^\. "[^\n]*\/h"\s*$/m.test(text);

/**
 * Has git fire husky's runner on a script of ours in place of the team's. That tries the user's own start-up file too,
 * which may turn husky off or set PATH.
 */
function fire({ repository }: Project, runner: string, hook: string): string {
  return withScratchFolder((folder) => {
    writeFileSync(join(folder, hook), `printf '\\n%s\\n' "${MARK}$PATH"\n`);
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
  if (!project.cameWithClone(runner)) {
    const output = fire(project, runner, hook);
    const path = new RegExp(`^${MARK}(.*)`, 'm').exec(output)?.[1];
    if (path === undefined)
      return fault(
        `husky ends before it runs the hook${output.trim() && `: ${gist(output)}`}`,
        'look in ~/.config/husky/init.sh for HUSKY=0, an `exit` or an error',
      );
    // On Windows the shell gives its paths in a form of its own.
    if (process.platform !== 'win32') folders = path.split(delimiter).map((entry) => resolve(repository.root, entry));
  }
  const script = read(join(dirname(hooksFolder), hook));
  return followScript(project, hook, script, { through: 'husky', stopsOnError: true, folders });
}

/** Under husky 8 the team's script is the hook itself, and sources the runner. */
export function oldHuskyFault(
  { repository: { env }, hooksFolder, has, read }: Project,
  text: string,
): Outcome | undefined {
  if (!/^\. .*\/_\/husky\.sh/m.test(text)) return undefined;
  if (!has(join(hooksFolder, '_', 'husky.sh')))
    return fault("this checkout lacks husky's runner", 'install the dependencies here');
  const isOff = env.HUSKY === '0' || /^(?:exit\b|(?:export +)?HUSKY=0)/m.test(read(`${env.HOME}/.huskyrc`));
  return isOff ? fault('husky is told to skip every hook', 'unset HUSKY, and look in ~/.huskyrc') : undefined;
}
