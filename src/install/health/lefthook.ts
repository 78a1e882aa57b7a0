import { orElse } from '../../base/errors.js';
import { isUnderGlob } from '../../base/globs.js';
import { askGit } from '../../repo/git/run.js';
import { findTool, runTool } from '../external-programs.js';
import type { Project } from '../project.js';
import { followScript } from './call.js';
import { bestRoute, fault, type Outcome, type Route, warning, worstOutcome } from './outcome.js';
import { NO_CALL } from './script.js';
import { unquoted } from './shell.js';

/** A hook, a group of jobs or a single job, in the output of `lefthook dump`. */
interface LefthookJob {
  name?: string;
  run?: string;
  script?: string;
  use_stdin?: boolean;
  skip?: unknown;
  only?: unknown;
  tags?: string[];
  exclude_tags?: string[];
  group?: LefthookJob;
  jobs?: LefthookJob[];
  commands?: Record<string, LefthookJob>;
  scripts?: Record<string, LefthookJob>;
}

type MergedLefthookConfig = { rc?: string; source_dir?: string; source_dir_local?: string } & Record<
  `pre-${string}`,
  LefthookJob | undefined
>;

/** The keys that make lefthook skip a `run` job when no changed file matches. */
const FILE_FILTER_KEYS = ['glob', 'exclude', 'file_types', 'files', 'root'];

const RUNS_LEFTHOOK = /^[^#\n]*lefthook"? run /m;

export const isLefthookHook = (text: string): boolean => RUNS_LEFTHOOK.test(text);

/** Returns one chain for each job: the hook, then the groups that contain the job, then the job itself. */
function jobChains(parent: LefthookJob): LefthookJob[][] {
  const { commands = {}, scripts = {}, jobs = [] } = parent.group ?? parent;
  const children = [
    ...Object.entries(commands).map(([name, job]) => ({ name, ...job })),
    ...Object.entries(scripts).map(([name, job]) => ({ name, script: name, ...job })),
    ...jobs,
  ];
  return children.flatMap((job) => (job.group ? jobChains(job) : [[job]])).map((chain) => [parent, ...chain]);
}

/**
 * Checks a job's `skip` or `only` condition. The result is a fault if lefthook would skip the job on the current
 * branch, and a warning if it may skip it at other times.
 */
function conditionOutcome({ repository }: Project, job: LefthookJob, key: 'skip' | 'only'): Outcome | undefined {
  const value = job[key];
  if (!value || (key === 'only' && value === true)) return undefined;
  const conditions = [value].flat() as (true | string | { ref?: string; run?: string })[];
  const branch = askGit(repository, ['symbolic-ref', '--quiet', '--short', 'HEAD']) ?? '';
  const isTrueNow = conditions.some(
    (given) => given === true || (typeof given === 'object' && given.ref && isUnderGlob(`/${given.ref}`, branch)),
  );
  const isUnknown = conditions.some((given) => typeof given === 'object' && given.run);
  const cause = `\`${key}: ${JSON.stringify(value)}\``;
  const help = `take \`${key}\` out of lefthook's config, or its local one`;
  return (key === 'skip' ? isTrueNow : !isTrueNow && !isUnknown)
    ? fault(`lefthook skips it here, because of ${cause}`, help)
    : warning(`lefthook may skip it, because of ${cause}`, help);
}

/** A placeholder in a `run` command, such as `{staged_files}`. */
const FILES_PLACEHOLDER = /\{\w*files\}/;

function followJob(project: Project, config: MergedLefthookConfig, hook: string, chain: readonly LefthookJob[]): Route {
  const { env } = project.repository;
  const job = chain.at(-1) ?? {};
  const folders = [config.source_dir ?? '.lefthook', config.source_dir_local ?? '.lefthook-local'];
  const script = folders.map((folder) => project.read(`${folder}/${hook}/${job.script}`)).find(Boolean);
  const route = followScript(project, hook, job.run ?? script ?? '', {
    through: 'lefthook',
    stopsOnError: false,
    hasPrelude: Boolean(config.rc),
  });
  if (!route.call) return route;
  const excluded = [...(chain[0]?.exclude_tags ?? []), ...(env.LEFTHOOK_EXCLUDE?.split(',') ?? [])];
  const label = chain
    .flatMap(({ name, script, tags = [] }) => [name ?? script ?? [], tags].flat())
    .find((tag) => excluded.includes(tag));
  const isFiltered =
    chain.some((level) => FILE_FILTER_KEYS.some((key) => key in level)) || FILES_PLACEHOLDER.test(job.run ?? '');
  return worstOutcome(
    route,
    label !== undefined &&
      fault(`lefthook leaves out ${label}`, 'remove it from `exclude_tags` and from LEFTHOOK_EXCLUDE'),
    ...chain.flatMap((level) => [conditionOutcome(project, level, 'skip'), conditionOutcome(project, level, 'only')]),
    job.run !== undefined &&
      hook === 'pre-push' &&
      fault(
        'lefthook skips a `run` job when the branch that is checked out has no files to push, even if another branch is pushed',
      ),
    job.run !== undefined &&
      isFiltered &&
      fault('lefthook skips this `run` job when no changed file matches its filter'),
    hook === 'pre-push' &&
      !job.use_stdin &&
      fault(
        'lefthook does not pass the pushed refs to adr-guard',
        `set \`use_stdin\` to true on ${job.name ?? job.script} in lefthook's config`,
      ),
  );
}

/**
 * Asks lefthook for its config, which it may merge from several files. On failure, returns lefthook's output as a
 * string.
 */
export function mergedConfig(project: Project, program: string): MergedLefthookConfig | string {
  const { isOk, stdout, output } = runTool(project, program, ['dump', '--format', 'json']);
  return isOk ? orElse(output, () => JSON.parse(stdout)) : output;
}

const OFF_VALUE = /^(?:0|false)$/;
/** The line of lefthook's hook file that has the path from which lefthook was installed. */
const RECORDED_LEFTHOOK_PATH = /^\s*elif (.*[\\/]lefthook(?:\.exe)?["']?) -h/m;
const TURNS_LEFTHOOK_OFF = /^\s*(?:export +)?LEFTHOOK=["']?(?:0|false)\b/m;
const HOME_PREFIX = /^~|^\$HOME/;

/** Checks a hook that runs through lefthook. `text` is the hook file that lefthook generated. */
export function followLefthook(project: Project, hook: string, text: string): Route {
  const { env } = project.repository;
  if (OFF_VALUE.test(env.LEFTHOOK ?? '')) return fault('LEFTHOOK is set to skip every hook', 'unset LEFTHOOK');
  const recorded = RECORDED_LEFTHOOK_PATH.exec(text)?.[1];
  const program = findTool(project, 'lefthook', env.LEFTHOOK_BIN ?? (recorded && unquoted(recorded)));
  if (!program) return fault('lefthook was not found, so its hook passes without a check', 'install lefthook');
  const config = mergedConfig(project, program);
  if (typeof config === 'string') return fault(`\`lefthook dump\` failed: ${config}`, "fix lefthook's config");
  if (config.rc && TURNS_LEFTHOOK_OFF.test(project.read(config.rc.replace(HOME_PREFIX, env.HOME ?? ''))))
    return fault(`${config.rc} sets LEFTHOOK to skip every hook`, 'remove that line');
  const routes = jobChains(config[hook as `pre-${string}`] ?? {}).map((chain) =>
    followJob(project, config, hook, chain),
  );
  return bestRoute(routes) ?? fault(NO_CALL);
}
