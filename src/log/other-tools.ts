import { UserError } from '../base/errors.js';
import { cleanPath, folderOf, joinPath, leavesRoot, nameOf } from '../base/paths.js';
import { tomlTree } from '../formats/front-matter/toml.js';
import type { DataNode } from '../formats/front-matter/tree.js';
import { yamlTree } from '../formats/front-matter/yaml.js';
import { DEFAULT_EXTENSION } from '../formats/registry.js';

// Reads the configs of adr-tools, adrs and log4brains. Anyone who commits can write these files, so the paths in them
// are not trusted.

/** A log that another tool's config describes. Paths are relative to the repository root. */
export interface ToolLog {
  tool: 'adr-tools' | 'adrs' | 'log4brains';
  config: string;
  folder: string;
  /** The file that the config names as the template. */
  template?: string;
  /** The template to use if the log has none of its own. The file need not exist. */
  sharedTemplate?: string;
  defaultStatus?: string;
  /** For adrs only. `isMadr` is true if it writes MADR sections, and `isNextGen` if it writes front matter. */
  isMadr?: boolean;
  isNextGen?: boolean;
  /** For log4brains only: the package that the log belongs to. Absent for the project's main log. */
  packageName?: string;
  /** For log4brains only: the project's name. Set only on the project's main log. */
  projectName?: string;
}

function child(node: DataNode | undefined, key: string): DataNode | undefined {
  const found = node?.kind === 'map' ? node.entries.find((entry) => entry.key === key)?.value : undefined;
  return found?.kind === 'alias' ? found.target : found;
}

function textAt(config: string, node: DataNode | undefined, key: string): string | undefined {
  const found = child(node, key);
  if (found && found.kind !== 'scalar') throw new UserError(`\`${key}\` in ${config} is not text`);
  return found?.value.trim() || undefined;
}

function pathFrom(config: string, written: string): string {
  const path = cleanPath(joinPath(folderOf(config), written));
  const isAbsolute = /^(?:[\\/]|[a-z]:)/i.test(written);
  if (isAbsolute || leavesRoot(path))
    throw new UserError(`${config} names ${written}, which is not a path inside the repository`);
  return path;
}

function readAdrTools(config: string, text: string): ToolLog[] {
  return text.trim() ? [{ tool: 'adr-tools', config, folder: pathFrom(config, text.trim()) }] : [];
}

const NEXT_GEN_MODES = ['ng', 'nextgen'];

function readAdrs(config: string, text: string): ToolLog[] {
  const root = tomlTree(text, 0);
  if (!root) throw new UserError(`${config} is not valid TOML`);
  const templates = child(root, 'templates');
  const custom = textAt(config, templates, 'custom');
  return [
    {
      tool: 'adrs',
      config,
      folder: pathFrom(config, textAt(config, root, 'adr_dir') ?? 'doc/adr'),
      template: custom && pathFrom(config, custom),
      defaultStatus: textAt(config, root, 'default_status'),
      isMadr: textAt(config, templates, 'format')?.toLowerCase() === 'madr',
      isNextGen: NEXT_GEN_MODES.includes(textAt(config, root, 'mode') ?? ''),
    },
  ];
}

function readLog4brains(config: string, text: string): ToolLog[] {
  const root = yamlTree(text, 0);
  if (!root) throw new UserError(`${config} is not valid YAML`);
  const project = child(root, 'project');
  const packages = child(project, 'packages');
  const folderIn = (node: DataNode | undefined): string | undefined => {
    const written = textAt(config, node, 'adrFolder');
    return written && pathFrom(config, written);
  };
  const main = folderIn(project);
  const sharedTemplate = main === undefined ? undefined : joinPath(main, `template.${DEFAULT_EXTENSION}`);
  return [project, ...(packages?.kind === 'list' ? packages.items : [])].flatMap((node): ToolLog | [] => {
    const folder = folderIn(node);
    const name = child(node, 'name');
    const names =
      node === project
        ? { projectName: name?.kind === 'scalar' ? name.value.trim() : undefined }
        : { packageName: textAt(config, node, 'name') };
    return folder === undefined ? [] : { tool: 'log4brains', config, folder, sharedTemplate, ...names };
  });
}

/** Returns the logs that a config names. Throws if the config is invalid or has a path outside the repository. */
export function readToolConfig(config: string, text: string): ToolLog[] {
  const name = nameOf(config);
  return (name === 'adrs.toml' ? readAdrs : name === '.log4brains.yml' ? readLog4brains : readAdrTools)(config, text);
}
