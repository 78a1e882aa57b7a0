import { catchUserError, UserError } from '../../base/errors.js';
import { cleanPath, folderOf, joinPath, leavesRoot } from '../../base/paths.js';
import { action, type Notes, remedy } from '../../base/remedy.js';
import { blobId } from '../../repo/blob-id.js';
import { findConfig, readConfigFile, settingsOf, type UnvalidatedConfig } from '../../repo/config/load.js';
import { DEFAULT_SETTINGS, type Settings } from '../../repo/config/settings.js';
import { requireMinVersion } from '../../repo/config/version.js';
import type { Repo } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';

// Reads the settings of a tree, including those that its config inherits through `extends`.

type Values = Record<string, unknown>;

/** The keys that `extends` inherits: rules and policy, but never commands or the location of the logs. */
const INHERITED = [
  'rules',
  'statuses',
  'preCreate',
  'requiredFields',
  'requiredSections',
  'allowedStatuses',
  'fileNamePattern',
  'isoDates',
  'requireDecisionFor',
  'stuckProposalDays',
];
const MOST_EXTENDS_DEPTH = 5;

const isTable = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Merges two configs, where `own` wins. Objects are merged one level deep, and `overrides` lists are concatenated. */
function merged(base: Values, own: Values): Values {
  const joined = Object.entries(own).map(([key, value]) => {
    const other = base[key];
    if (key === 'overrides' && Array.isArray(other) && Array.isArray(value)) return [key, [...other, ...value]];
    return [key, isTable(other) && isTable(value) ? { ...other, ...value } : value];
  });
  return { ...base, ...Object.fromEntries(joined) };
}

interface ExtendsContext {
  repo: Repo;
  notes: Notes | undefined;
  /** The extended config files that were read from this repository, each with its content id. */
  files: [path: string, id: string][];
}

/** The location of a config. `name` is set if it is in an external log. */
interface Origin {
  tree: Tree;
  folder: string;
  name?: string;
}

/**
 * Finds the config file that `extends` names. `node_modules` is not tracked, so it is always read from the work tree.
 */
function sharedFile(
  { repo, files }: ExtendsContext,
  { tree, folder, name }: Origin,
  spec: string,
): [UnvalidatedConfig, Origin] | undefined {
  const paths = [joinPath(folder, spec), ...(spec.startsWith('.') ? [] : [`node_modules/${spec}`])].map(cleanPath);
  for (const path of paths.filter((one) => !leavesRoot(one))) {
    const holder = !name && path.startsWith('node_modules/') ? repo.workTree() : tree;
    const content = holder.file(path);
    if (!name) files.push([path, Buffer.isBuffer(content) ? blobId(content) : '']);
    const config = readConfigFile(holder, path);
    if (config)
      return [
        { ...config, file: name ? `${name}:${path}` : path },
        { tree: holder, folder: folderOf(path), name },
      ];
  }
  return undefined;
}

/** The values that a config inherits from `base`, the config that it extends. */
function takenFrom(
  context: ExtendsContext,
  base: UnvalidatedConfig,
  origin: Origin,
  own: Settings,
  step: number,
): Values {
  if (!isTable(base.value)) throw new UserError(`${base.file}: the config must be an object`);
  // Do not inherit another repository's `overrides`: they are about its own folders.
  const keys = [...INHERITED, ...(origin.name ? [] : ['overrides'])];
  const taken = Object.fromEntries(Object.entries(base.value).filter(([key]) => keys.includes(key)));
  settingsOf(origin.name ? { ...base, value: taken } : base, context.repo.version);
  return merged(inherited(context, base, origin, own, step + 1), taken);
}

/**
 * The values inherited from an external log's config. A broken config only gives a note, since it cannot be fixed from
 * here. An unmet `minVersion` throws, since the user can upgrade.
 */
function ofExternalLog(context: ExtendsContext, name: string, own: Settings): Values {
  const { repo, notes } = context;
  const source = own.externalLogs[name];
  const tree = source && repo.openExternal?.(source)?.repo.workTree();
  const config = tree && catchUserError(() => findConfig(tree));
  const base = config instanceof UserError || !config ? undefined : { ...config, file: `${name}:${config.file}` };
  if (base) requireMinVersion(base.value, base.file, repo.version);
  const taken =
    tree && base ? catchUserError(() => takenFrom(context, base, { tree, folder: '', name }, own, 1)) : config;
  if (taken && !(taken instanceof UserError)) return taken as Values;
  const advice = source?.url ? remedy`run ${action('fetch')}` : 'check it out';
  const cause = taken
    ? `whose config is invalid: ${taken.message}`
    : tree
      ? 'which has no config'
      : remedy`which this clone does not have yet; ${advice}`;
  notes?.add(remedy`no policy is inherited from ${name}, ${cause}`);
  return {};
}

const JSON_OR_YAML_FILE = /\.(?:json|ya?ml)$/;

function inherited(
  context: ExtendsContext,
  { value, file }: UnvalidatedConfig,
  origin: Origin,
  own: Settings,
  step: number,
): Values {
  const { repo, notes } = context;
  const spec = (value as Values).extends;
  if (typeof spec !== 'string') return {};
  if (step > MOST_EXTENDS_DEPTH)
    throw new UserError(`${file}: \`extends\` forms a loop, or goes through more than ${MOST_EXTENDS_DEPTH} files`);
  if (!origin.name && Object.hasOwn(own.externalLogs, spec)) return ofExternalLog(context, spec, own);
  const isFile = JSON_OR_YAML_FILE.test(spec);
  const found = isFile ? sharedFile(context, origin, spec) : undefined;
  if (found) return takenFrom(context, ...found, own, step);
  // Without `node_modules`, as on a server or in a new worktree, a missing package gives a note and not an error.
  const isPackage = isFile && (!spec.startsWith('.') || spec.includes('node_modules/')) && spec.includes('/');
  if (!origin.name && !(isPackage && !repo.workTree().pathsIn('node_modules').length))
    throw new UserError(
      `${file}: \`extends\` names ${spec}, which is neither an external log nor a JSON or YAML file in the repository or its node_modules`,
      isFile ? 'correct the path, or install the package that has it' : undefined,
    );
  notes?.add(
    `no policy is inherited from ${spec}, which ${file} extends, since ${origin.name ? 'that is not in its repository' : 'no packages are installed'}`,
  );
  return {};
}

/**
 * The values that these settings currently inherit from the named external log. Empty if they do not extend
 * it, or it cannot be read.
 */
export function policyFrom(repo: Repo, name: string, own: Settings): Values {
  const taken =
    own.extends === name ? catchUserError(() => ofExternalLog({ repo, notes: undefined, files: [] }, name, own)) : {};
  return taken instanceof UserError ? {} : taken;
}

/** The tree's settings without those inherited through `extends`. */
export function ownSettings(repo: Repo, tree: Tree): Settings {
  const config = findConfig(tree);
  return config ? settingsOf(config, repo.version) : DEFAULT_SETTINGS;
}

/**
 * The tree's full settings. An error is returned and not thrown, since the user may be unable
 * to fix that tree's config.
 */
export function trySettings(repo: Repo, tree: Tree, notes?: Notes): Settings | UserError {
  return catchUserError(() => {
    const config = findConfig(tree);
    const own = config ? settingsOf(config, repo.version) : DEFAULT_SETTINGS;
    if (!config || own.extends === undefined) return own;
    const context: ExtendsContext = { repo, notes, files: [] };
    const value = merged(inherited(context, config, { tree, folder: '' }, own, 1), config.value as Values);
    return { ...settingsOf({ ...config, value }, repo.version), extendedFiles: context.files };
  });
}
