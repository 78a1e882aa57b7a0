import { stringify } from 'smol-toml';
import { readPackageFile } from '../package-root.js';
import { HOOK_NAMES } from '../repo/config/settings.js';

// Defines every line that `init` writes between its markers. Any other line in a block was written by the user.

/**
 * Added to our block if the hook file already existed but was empty, so that `--uninstall` does not delete the file.
 */
export const PRE_EXISTING_MARK = '# This file was here before adr-guard, and stays after it.';

export const LEFTHOOK_SCRIPT = 'adr-guard.sh';

export const DEFAULT_STAGES = ['pre-commit', 'manual'];

/**
 * The name of the shell function that `hooks/start` defines. A hook calls adr-guard through it, to use the launcher.
 */
export const START_FUNCTION = 'adr_guard_start';

/** The advice that a hook prints when adr-guard is not installed. */
export const HOW_TO_GET = {
  dependency: "install this project's dependencies, for example with 'npm install'",
  global:
    "install it from its git URL or tarball (the npm package of that name is another one), then run 'adr-guard init'",
};

export const ATTRIBUTES_FILE = '.gitattributes';

export const attributeLine = (name: string): string => `${name === LEFTHOOK_SCRIPT ? '' : '/'}${name} text eol=lf`;

export function startLines(howToGet: string): string[] {
  return scriptLines('start').map((line) => line.replace('<how>', howToGet));
}

/** Reads the lines of a script template in this package's `hooks/` folder. */
export function scriptLines(name: string): string[] {
  return readPackageFile(`hooks/${name}`).trimEnd().split(/\r?\n/);
}

export function tomlLines(value: object): string[] {
  return stringify(value).split('\n').filter(Boolean);
}

export function lefthookEntry(hook: string): object {
  return { runner: 'sh', ...(hook === 'pre-push' && { use_stdin: true }) };
}

export function lefthookTable(hook: string): object {
  return { [hook]: { scripts: { [LEFTHOOK_SCRIPT]: lefthookEntry(hook) } } };
}

export function lefthookYaml(hook: string): string[] {
  return [`${LEFTHOOK_SCRIPT}:`, ...Object.entries(lefthookEntry(hook)).map(([key, value]) => `  ${key}: ${value}`)];
}

export function frameworkEntry(hook: string, call: string): object {
  return {
    id: `adr-guard-${hook}`,
    name: 'adr-guard',
    entry: call,
    language: 'system',
    stages: [hook],
    always_run: true,
    pass_filenames: false,
    // Without `verbose`, the framework hides the output of a hook that passes, including our warnings.
    verbose: true,
  };
}

export function frameworkTable(entries: readonly object[]): object {
  return { repos: [{ repo: 'local', hooks: entries }] };
}

export function frameworkYaml(entries: readonly object[]): string[] {
  const lines = entries.flatMap((entry) =>
    Object.entries(entry).map(([key, value], at) => {
      const written = key === 'entry' ? JSON.stringify(value) : Array.isArray(value) ? `[${value}]` : value;
      return `    ${at ? ' ' : '-'} ${key}: ${written}`;
    }),
  );
  return ['- repo: local', '  hooks:', ...lines];
}

/** A shell word as `shellWord` quotes it. The patterns below use it to match every call that `init` can write. */
const SHELL_WORD = String.raw`(?:[\p{L}\p{N}_./:=@+-]+|"[^"$]*"|'(?:[^']|'\\'')*')`;
const INSTALLED_BIN = String.raw`(?:node )?(?!["']?\.{0,2}/)${SHELL_WORD}(?<=node_modules/(?:\.bin/adr-guard|adr-guard/dist/bin\.cjs)["']?)`;
const LOCAL_CALL = new RegExp(
  String.raw`(?<!\S)(?:${START_FUNCTION} )?(?:(?:yarn (?:--cwd ${SHELL_WORD} )?run )?adr-guard|${INSTALLED_BIN}) (${HOOK_NAMES.join('|')})(?: --hooks)?(?!\S)`,
  'u',
);
const SERVER_CALL = new RegExp(
  String.raw`"\$\(command -v ${SHELL_WORD} \|\| echo node\)" ${SHELL_WORD} (pre-receive)`,
  'u',
);

/** Normalises a call to `adr-guard <hook>`, because the path and the flags of the call differ between clones. */
const normalizeCall = (line: string): string =>
  line.trim().replace(LOCAL_CALL, 'adr-guard $1').replace(SERVER_CALL, 'adr-guard $1');

/** The `entry` line of a framework hook, in YAML or TOML. The second group is the command. */
const ENTRY_SETTING = /^\s*entry\s*[:=]\s*(["']?)(.*)\1\s*$/;

/** Normalises a config line for comparison, because a formatter may have changed its quotes and spaces. */
function normalizeSetting(line: string): string {
  const call = ENTRY_SETTING.exec(line)?.[2];
  return call ? `entry:${normalizeCall(call.replace(/\\(.)/g, '$1'))}` : line.replace(/["'\s]/g, '').replace('=', ':');
}

/** The fullest form of each block that `init` can write to a shell script. */
function shellBlocks(): string[][] {
  return [...HOOK_NAMES, 'pre-receive'].flatMap((hook) =>
    Object.values(HOW_TO_GET).map((howToGet) =>
      [PRE_EXISTING_MARK, ...startLines(howToGet), ...scriptLines(hook), ...scriptLines('earlier-hook')].map(
        normalizeCall,
      ),
    ),
  );
}

/** The fullest form of each block that `init` can write to a config file. */
function configBlocks(): string[][] {
  const entries = HOOK_NAMES.map((hook) => frameworkEntry(hook, `adr-guard ${hook}`));
  const hookTypes = [HOOK_NAMES, ...HOOK_NAMES.slice(1).map((hook) => ['pre-commit', hook])];
  return [
    ...HOOK_NAMES.flatMap((hook) => [[`${hook}:`, 'scripts:', ...lefthookYaml(hook)], tomlLines(lefthookTable(hook))]),
    ['repos:', ...frameworkYaml(entries)],
    tomlLines(frameworkTable(entries)),
    ...hookTypes.map((hooks) => [`default_install_hook_types: [${hooks}]`]),
    [`default_stages: [${DEFAULT_STAGES}]`],
    [...HOOK_NAMES, LEFTHOOK_SCRIPT].map(attributeLine).sort(),
  ];
}

/**
 * Counts the leading `lines` that appear in `ours` in the same order. Gaps are allowed, because a block may omit some
 * of our lines.
 */
function matchedLength(lines: readonly string[], ours: readonly string[]): number {
  let next = 0;
  for (const [index, line] of lines.entries()) {
    if (line) next = ours.indexOf(line, next) + 1;
    if (line && !next) return index;
  }
  return lines.length;
}

/**
 * Returns the index of the first line of a block that the user added or changed, or undefined if `init` wrote them all.
 */
export function firstForeignLine(lines: readonly string[]): number | undefined {
  const matched = Math.max(
    ...shellBlocks().map((ours) => matchedLength(lines.map(normalizeCall), ours)),
    ...configBlocks().map((ours) => matchedLength(lines.map(normalizeSetting), ours.map(normalizeSetting))),
  );
  return matched < lines.length ? matched : undefined;
}
