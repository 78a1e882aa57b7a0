import { orRefusal, UserError } from '../../base/errors.js';
import { cleanPath, folderOf, joinPath, leavesRoot } from '../../base/paths.js';
import { action, type Notes, remedy } from '../../base/remedy.js';
import { blobId } from '../../repo/blob-id.js';
import { type Config, findConfig, readConfigFile, settingsOf } from '../../repo/config/load.js';
import { DEFAULT_SETTINGS, type Settings } from '../../repo/config/settings.js';
import { requireMinVersion } from '../../repo/config/version.js';
import type { Repo } from '../../repo/repo.js';
import type { Tree } from '../../repo/tree.js';

// The settings of a tree, with what its config takes from another through `extends`.

type Values = Record<string, unknown>;

/** Rules and policy. Never commands, nor anything that says where this repository keeps its logs. */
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
const MOST_STEPS = 5;

const isTable = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A key of `own` wins. Tables are merged by their keys, and its overrides come after the others. */
function merged(base: Values, own: Values): Values {
  const joined = Object.entries(own).map(([key, value]) => {
    const other = base[key];
    if (key === 'overrides' && Array.isArray(other) && Array.isArray(value)) return [key, [...other, ...value]];
    return [key, isTable(other) && isTable(value) ? { ...other, ...value } : value];
  });
  return { ...base, ...Object.fromEntries(joined) };
}

interface Reading {
  repo: Repo;
  notes: Notes | undefined;
  /** The files of this repository that were read, with the id of each one's content. */
  files: [path: string, id: string][];
}

/** Where a config lies. `name` is that of the external log, if it is in one. */
interface Origin {
  tree: Tree;
  folder: string;
  name?: string;
}

/** A file that git does not track, as in `node_modules`, is the same for every commit. */
function sharedFile(
  { repo, files }: Reading,
  { tree, folder, name }: Origin,
  spec: string,
): [Config, Origin] | undefined {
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

/** What a config takes from `base`, which it extends. */
function takenFrom(reading: Reading, base: Config, origin: Origin, own: Settings, step: number): Values {
  if (!isTable(base.value)) throw new UserError(`${base.file}: the config must be an object`);
  // The overrides of another repository are about its own folders.
  const keys = [...INHERITED, ...(origin.name ? [] : ['overrides'])];
  const taken = Object.fromEntries(Object.entries(base.value).filter(([key]) => keys.includes(key)));
  settingsOf(origin.name ? { ...base, value: taken } : base, reading.repo.version);
  return merged(inherited(reading, base, origin, own, step + 1), taken);
}

/** Nobody here can mend another repository's config, so a fault in it only gives a note. A `minVersion` is ours to meet. */
function ofExternalLog(reading: Reading, name: string, own: Settings): Values {
  const { repo, notes } = reading;
  const source = own.externalLogs[name];
  const tree = source && repo.openExternal?.(source)?.repo.workTree();
  const config = tree && orRefusal(() => findConfig(tree));
  const base = config instanceof UserError || !config ? undefined : { ...config, file: `${name}:${config.file}` };
  if (base) requireMinVersion(base.value, base.file, repo.version);
  const taken = tree && base ? orRefusal(() => takenFrom(reading, base, { tree, folder: '', name }, own, 1)) : config;
  if (taken && !(taken instanceof UserError)) return taken as Values;
  const advice = source?.url ? remedy`run ${action('fetch')}` : 'check it out';
  const cause = taken
    ? `whose config is at fault: ${taken.message}`
    : tree
      ? 'which has no config'
      : remedy`which this clone does not have yet; ${advice}`;
  notes?.add(remedy`no policy is taken from ${name}, ${cause}`);
  return {};
}

function inherited(reading: Reading, { value, file }: Config, origin: Origin, own: Settings, step: number): Values {
  const { repo, notes } = reading;
  const spec = (value as Values).extends;
  if (typeof spec !== 'string') return {};
  if (step > MOST_STEPS)
    throw new UserError(`${file}: \`extends\` goes in a circle, or through more than ${MOST_STEPS} files`);
  if (!origin.name && Object.hasOwn(own.externalLogs, spec)) return ofExternalLog(reading, spec, own);
  const isFile = /\.(?:json|ya?ml)$/.test(spec);
  const found = isFile ? sharedFile(reading, origin, spec) : undefined;
  if (found) return takenFrom(reading, ...found, own, step);
  // A copy, a server and a new worktree have no packages.
  const isPackage = isFile && (!spec.startsWith('.') || spec.includes('node_modules/')) && spec.includes('/');
  if (!origin.name && !(isPackage && !repo.workTree().pathsIn('node_modules').length))
    throw new UserError(
      `${file}: \`extends\` names ${spec}, which is neither an external log nor a JSON or YAML file in the repository or its node_modules`,
      isFile ? 'correct the path, or install the package that has it' : undefined,
    );
  notes?.add(
    `no policy is taken from ${spec}, which ${file} extends, since ${origin.name ? 'that is not in its repository' : 'no packages are installed'}`,
  );
  return {};
}

/** What these settings take from that external log as it is now. Empty if they extend another, or it cannot be read. */
export function policyFrom(repo: Repo, name: string, own: Settings): Values {
  const taken =
    own.extends === name ? orRefusal(() => ofExternalLog({ repo, notes: undefined, files: [] }, name, own)) : {};
  return taken instanceof UserError ? {} : taken;
}

/** Without what it extends. */
export function ownSettings(repo: Repo, tree: Tree): Settings {
  const config = findConfig(tree);
  return config ? settingsOf(config, repo.version) : DEFAULT_SETTINGS;
}

/** A refusal is returned, since the user of this run may not be able to mend that tree's config. */
export function trySettings(repo: Repo, tree: Tree, notes?: Notes): Settings | UserError {
  return orRefusal(() => {
    const config = findConfig(tree);
    const own = config ? settingsOf(config, repo.version) : DEFAULT_SETTINGS;
    if (!config || own.extends === undefined) return own;
    const reading: Reading = { repo, notes, files: [] };
    const value = merged(inherited(reading, config, { tree, folder: '' }, own, 1), config.value as Values);
    return { ...settingsOf({ ...config, value }, repo.version), extendedFiles: reading.files };
  });
}
