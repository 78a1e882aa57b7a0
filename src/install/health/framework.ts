import { UserError } from '../../base/errors.js';
import { action, remedy } from '../../base/remedy.js';
import { findTool } from '../external-programs.js';
import { type FrameworkHook, frameworkOf, isGuardHook, readFrameworkConfig, stagesOf } from '../framework-config.js';
import { FRAMEWORK_CONFIGS, type Project } from '../project.js';
import { followScript } from './call.js';
import { bestRoute, fault, type Route, warning, worstOutcome } from './outcome.js';
import { NO_CALL } from './script.js';

/** Matches a flag with a value, such as `--config=a.yaml`. The group is the value. */
const flagPattern = (key: string): RegExp => new RegExp(`--${key}[= ]["']?([^\\s"')]+)`, 'g');

/** The line of a generated hook file that has the path of prek, or of the Python that runs pre-commit. */
const RECORDED_FRAMEWORK_PATH = /^(?:INSTALL_PYTHON|PREK)=["']?([^"'\r\n]*)/m;
const CALL_IN_BIN_FOLDER = /^\S*node_modules\/\.bin\//;

/**
 * Checks a hook that runs through pre-commit or prek, by reading their config file. `text` is the generated hook file,
 * whose flags may name the config and the hooks to skip.
 */
export function followFramework(project: Project, hook: string, text: string): Route {
  const { env } = project.repository;
  const name = frameworkOf(text) ?? 'pre-commit';
  if (!findTool(project, name, RECORDED_FRAMEWORK_PATH.exec(text)?.[1]))
    return fault(`${name} was not found`, `install ${name}`);
  const flagValues = (key: string): string[] => Array.from(text.matchAll(flagPattern(key)), ([, value = '']) => value);
  const file = flagValues('config')[0] ?? FRAMEWORK_CONFIGS.find(project.has) ?? '';
  const config = readFrameworkConfig(project.read(file), file);
  if (config instanceof UserError) return fault(config.message, `fix ${file}`);
  const skipped = [
    ...flagValues('skip'),
    ...`${env.SKIP ?? ''},${(name === 'prek' && env.PREK_SKIP) || ''}`.split(','),
  ];
  const through = hook === 'pre-push' ? `${name}, which passes on only one ref of a push` : name;

  const follow = (entry: FrameworkHook): Route => {
    const call = [entry.entry ?? `adr-guard ${hook}`, ...(entry.args ?? [])].join(' ');
    // Only a local entry that runs an installed program needs to be analysed. For the others, the framework installs
    // adr-guard itself, and our hook manifest supplies the remaining settings.
    const route: Route =
      entry.isLocal && entry.language !== 'node'
        ? followScript(project, hook, call, { through })
        : { state: 'ok', message: `runs through ${through}`, call: call.split(' ') };
    const stages = stagesOf(entry.stages ?? (entry.isLocal ? config.default_stages : [hook]));
    const skip = skipped.map((id) => id.trim()).find((id) => id && (id === entry.id || id === entry.alias));
    return worstOutcome(
      route,
      stages &&
        !stages.includes(hook) &&
        fault(`${file} runs ${entry.id} only at other stages`, `add ${hook} to its \`stages\``),
      CALL_IN_BIN_FOLDER.test(call) &&
        (process.platform === 'win32' ? fault : warning)(
          `${name} cannot start a file in node_modules/.bin on Windows, so every commit fails there`,
          remedy`run ${action('init')}, or make the entry \`node node_modules/adr-guard/dist/bin.cjs ${hook}\``,
        ),
      skip !== undefined && fault(`${name} is told to skip ${skip}`, 'remove it from the SKIP environment variable'),
      !(entry.always_run ?? !entry.isLocal) &&
        fault(`${name} skips it when no changed file matches, as on a deletion`, `set \`always_run\` on ${entry.id}`),
    );
  };
  return bestRoute(config.hooks.filter((entry) => isGuardHook(entry, hook)).map(follow)) ?? fault(NO_CALL);
}
