import { orElse } from '../../base/errors.js';
import { isUnderGlob } from '../../base/globs.js';
import { askGit } from '../../repo/git/run.js';
import { findTool, runTool } from '../installers.js';
import type { Project } from '../project.js';
import { followScript } from './call.js';
import { best, fault, type Outcome, type Route, warning, worst } from './outcome.js';
import { NO_CALL } from './script.js';
import { unquoted } from './shell.js';

/** A hook, a group, or one job, as `lefthook dump` gives it. */
interface Job {
  name?: string;
  run?: string;
  script?: string;
  use_stdin?: boolean;
  skip?: unknown;
  only?: unknown;
  tags?: string[];
  exclude_tags?: string[];
  group?: Job;
  jobs?: Job[];
  commands?: Record<string, Job>;
  scripts?: Record<string, Job>;
}

type Config = { rc?: string; source_dir?: string; source_dir_local?: string } & Record<
  `pre-${string}`,
  Job | undefined
>;

const FILTERS = ['glob', 'exclude', 'file_types', 'files', 'root'];

export const isLefthookHook = (text: string): boolean => /^[^#\n]*lefthook"? run /m.test(text);

/** Each job, after the hook and the groups that hold it. */
function jobsOf(parent: Job): Job[][] {
  const { commands = {}, scripts = {}, jobs = [] } = parent.group ?? parent;
  const children = [
    ...Object.entries(commands).map(([name, job]) => ({ name, ...job })),
    ...Object.entries(scripts).map(([name, job]) => ({ name, script: name, ...job })),
    ...jobs,
  ];
  return children.flatMap((job) => (job.group ? jobsOf(job) : [[job]])).map((chain) => [parent, ...chain]);
}

function conditionOutcome({ repository }: Project, job: Job, key: 'skip' | 'only'): Outcome | undefined {
  const value = job[key];
  if (!value || (key === 'only' && value === true)) return undefined;
  const conditions = [value].flat() as (true | string | { ref?: string; run?: string })[];
  const branch = askGit(repository, ['symbolic-ref', '--quiet', '--short', 'HEAD']) ?? '';
  const holdsNow = conditions.some(
    (given) => given === true || (typeof given === 'object' && given.ref && isUnderGlob(`/${given.ref}`, branch)),
  );
  const isUnknown = conditions.some((given) => typeof given === 'object' && given.run);
  const cause = `\`${key}: ${JSON.stringify(value)}\``;
  const help = `take \`${key}\` out of lefthook's config, or its local one`;
  return (key === 'skip' ? holdsNow : !holdsNow && !isUnknown)
    ? fault(`lefthook skips it here, by ${cause}`, help)
    : warning(`lefthook may skip it, by ${cause}`, help);
}

function followJob(project: Project, config: Config, hook: string, chain: readonly Job[]): Route {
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
  const isFiltered = chain.some((level) => FILTERS.some((key) => key in level)) || /\{\w*files\}/.test(job.run ?? '');
  return worst(
    route,
    label !== undefined &&
      fault(`lefthook leaves out ${label}`, 'take it out of `exclude_tags` and of LEFTHOOK_EXCLUDE'),
    ...chain.flatMap((level) => [conditionOutcome(project, level, 'skip'), conditionOutcome(project, level, 'only')]),
    job.run !== undefined &&
      hook === 'pre-push' &&
      fault('lefthook skips a `run` job when the branch that is checked out has no files to push, whatever is pushed'),
    job.run !== undefined && isFiltered && fault('lefthook skips this `run` job when no changed file fits its filter'),
    hook === 'pre-push' &&
      !job.use_stdin &&
      fault(
        'lefthook keeps the pushed refs from it',
        `set \`use_stdin\` to true on ${job.name ?? job.script} in lefthook's config`,
      ),
  );
}

/** Asks lefthook for its config, which may come from several files. Gives what it said if it has none to give. */
export function mergedConfig(project: Project, program: string): Config | string {
  const { isOk, stdout, output } = runTool(project, program, ['dump', '--format', 'json']);
  return isOk ? orElse(output, () => JSON.parse(stdout)) : output;
}

/** `text` is lefthook's hook file. */
export function followLefthook(project: Project, hook: string, text: string): Route {
  const { env } = project.repository;
  if (/^(?:0|false)$/.test(env.LEFTHOOK ?? '')) return fault('LEFTHOOK is set to skip every hook', 'unset LEFTHOOK');
  const recorded = /^\s*elif (.*[\\/]lefthook(?:\.exe)?["']?) -h/m.exec(text)?.[1];
  const program = findTool(project, 'lefthook', env.LEFTHOOK_BIN ?? (recorded && unquoted(recorded)));
  if (!program) return fault('lefthook was not found, and its hook then passes', 'install lefthook');
  const config = mergedConfig(project, program);
  if (typeof config === 'string') return fault(`\`lefthook dump\` failed: ${config}`, "mend lefthook's config");
  if (
    config.rc &&
    /^\s*(?:export +)?LEFTHOOK=["']?(?:0|false)\b/m.test(project.read(config.rc.replace(/^~|^\$HOME/, env.HOME ?? '')))
  )
    return fault(`${config.rc} sets LEFTHOOK to skip every hook`, 'take that line out');
  const routes = jobsOf(config[hook as `pre-${string}`] ?? {}).map((chain) => followJob(project, config, hook, chain));
  return best(routes) ?? fault(NO_CALL);
}
