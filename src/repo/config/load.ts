import { type DecodedText, decode } from '../../base/encoding.js';
import { NOT_TEXT, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Tree } from '../tree.js';
import { parseLooseJson } from './json-config.js';
import { CONFIG_FILES, PACKAGE_KEY, PACKAGE_KEY_WITH_CONFIG } from './places.js';
import { toSettings } from './schema.js';
import type { Settings } from './settings.js';
import { requireMinVersion } from './version.js';
import { parseYamlConfig } from './yaml-config.js';

function readText(tree: Tree, file: string): DecodedText | undefined {
  const content = tree.file(file);
  if (content === 'absent') return undefined;
  if (typeof content === 'object' && !Buffer.isBuffer(content))
    throw new UserError(`cannot read ${file}: ${content.unreadable}`);
  const limit = file === 'package.json' ? LIMITS.recordBytes : LIMITS.configBytes;
  if (content === 'oversized' || content.length > limit)
    throw new UserError(`${file} is larger than the limit of ${limit / 1024 / 1024} MB`);
  const decoded = decode(content);
  if (!decoded) throw new UserError(`${file} ${NOT_TEXT}`);
  return { ...decoded, text: decoded.text.replaceAll('\u00a0', ' ').replace(/\r(?!\n)/g, '\n') };
}

export function parseConfigText(text: string, file: string): unknown {
  if (!file.endsWith('.json')) return parseYamlConfig(text, file);
  try {
    return JSON.parse(text);
  } catch {
    return parseLooseJson(text, file);
  }
}

function packageConfig(tree: Tree): unknown {
  const text = readText(tree, 'package.json')?.text ?? '';
  try {
    return JSON.parse(text)?.[PACKAGE_KEY];
  } catch {
    // Report an invalid package.json only if it contains adr-guard's config.
    if (!PACKAGE_KEY_WITH_CONFIG.test(text)) return undefined;
    return (parseLooseJson(text, 'package.json') as Record<string, unknown> | null)?.[PACKAGE_KEY];
  }
}

/** A parsed config that has not been validated yet. `file` is the name to show in error messages. */
export interface UnvalidatedConfig {
  file: string;
  value: unknown;
  /** True if the file is not Unicode, so its encoding was guessed. */
  isGuessed?: boolean;
}

export function readConfigFile(tree: Tree, file: string): UnvalidatedConfig | undefined {
  const read = readText(tree, file);
  return read && { file, value: parseConfigText(read.text, file), isGuessed: !read.isUnicode };
}

/**
 * Finds and parses the repository's config, and throws if there are two. A config is only data: no code in it is run.
 */
export function findConfig(tree: Tree): UnvalidatedConfig | undefined {
  const found = CONFIG_FILES.flatMap((file) => readConfigFile(tree, file) ?? []);
  const isConfigName = (name: string): boolean => CONFIG_FILES.some((file) => file === name);
  const unread = !found.length && tree.pathsIn('').find((name) => isConfigName(name.toLowerCase()));
  if (unread && isConfigName(unread)) throw new UserError(`${unread} is a broken symbolic link`);
  if (unread)
    throw new UserError(
      `${unread} is not read, because its name must be in lower case`,
      `rename it to ${unread.toLowerCase()}`,
    );
  const inPackage = packageConfig(tree);
  if (inPackage !== undefined) found.push({ file: `package.json (key "${PACKAGE_KEY}")`, value: inPackage });
  const [config, second] = found;
  if (config && second)
    throw new UserError(`there are two configs: ${config.file} and ${second.file}`, 'keep one of them');
  return config;
}

export function settingsOf({ value, file, isGuessed }: UnvalidatedConfig, runningVersion: () => string): Settings {
  requireMinVersion(value, file, runningVersion);
  return { ...toSettings(value, file), isGuessed };
}
