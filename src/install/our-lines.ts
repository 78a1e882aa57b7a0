import { stringify } from 'smol-toml';
import { readPackageFile } from '../package-root.js';
import { HOOK_NAMES } from '../repo/config/settings.js';

// Every line that `init` writes between its markers. Any other line there is the user's.

/** Tells an empty hook of the user's from one that `init` started. */
export const WAS_THERE = '# This file was here before adr-guard, and stays after it.';

export const LEFTHOOK_SCRIPT = 'adr-guard.sh';

export const DEFAULT_STAGES = ['pre-commit', 'manual'];

/** The shell function in `hooks/start`, through which a hook calls adr-guard. */
export const START = 'adr_guard_start';

/** What a teammate who lacks adr-guard is told. */
export const HOW_TO_GET = {
  dependency: "install this project's dependencies, for example with 'npm install'",
  global:
    "install it from its git URL or tarball (the npm package of that name is another one), then run 'adr-guard init'",
};

export const ATTRIBUTES = '.gitattributes';

export const attributeLine = (name: string): string => `${name === LEFTHOOK_SCRIPT ? '' : '/'}${name} text eol=lf`;

export function startLines(howToGet: string): string[] {
  return scriptLines('start').map((line) => line.replace('<how>', howToGet));
}

/** The lines of one of the scripts in `hooks/`. */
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
    // Without it, the framework hides the warnings of a hook that passes.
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

/** What `shellWord` writes, and the commands that `guardCommand` makes of that. */
const WORD = String.raw`(?:[\p{L}\p{N}_./:=@+-]+|"[^"$]*"|'(?:[^']|'\\'')*')`;
const INSTALLED_BIN = String.raw`(?:node )?(?!["']?\.{0,2}/)${WORD}(?<=node_modules/(?:\.bin/adr-guard|adr-guard/dist/bin\.cjs)["']?)`;
const LOCAL_CALL = new RegExp(
  String.raw`(?<!\S)(?:${START} )?(?:(?:yarn (?:--cwd ${WORD} )?run )?adr-guard|${INSTALLED_BIN}) (${HOOK_NAMES.join('|')})(?: --hooks)?(?!\S)`,
  'u',
);
const SERVER_CALL = new RegExp(String.raw`"\$\(command -v ${WORD} \|\| echo node\)" ${WORD} (pre-receive)`, 'u');

/** The call differs from one clone to the next. */
const withPlainCall = (line: string): string =>
  line.trim().replace(LOCAL_CALL, 'adr-guard $1').replace(SERVER_CALL, 'adr-guard $1');

/** A formatter may change the quotes and the spaces of a config. */
function plainSetting(line: string): string {
  const call = /^\s*entry\s*[:=]\s*(["']?)(.*)\1\s*$/.exec(line)?.[2];
  return call ? `entry:${withPlainCall(call.replace(/\\(.)/g, '$1'))}` : line.replace(/["'\s]/g, '').replace('=', ':');
}

function shellBlocks(): string[][] {
  return [...HOOK_NAMES, 'pre-receive'].flatMap((hook) =>
    Object.values(HOW_TO_GET).map((howToGet) =>
      [WAS_THERE, ...startLines(howToGet), ...scriptLines(hook), ...scriptLines('earlier-hook')].map(withPlainCall),
    ),
  );
}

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

/** How many of the lines, from the first, are in `ours` in the same order. A block may leave some of ours out. */
function matchedLength(lines: readonly string[], ours: readonly string[]): number {
  let next = 0;
  for (const [order, line] of lines.entries()) {
    if (line) next = ours.indexOf(line, next) + 1;
    if (line && !next) return order;
  }
  return lines.length;
}

/** The index of the first line of a block that `init` did not write as it stands, if there is one. */
export function firstForeignLine(lines: readonly string[]): number | undefined {
  const matched = Math.max(
    ...shellBlocks().map((ours) => matchedLength(lines.map(withPlainCall), ours)),
    ...configBlocks().map((ours) => matchedLength(lines.map(plainSetting), ours.map(plainSetting))),
  );
  return matched < lines.length ? matched : undefined;
}
