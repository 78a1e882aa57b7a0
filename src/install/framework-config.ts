import * as z from 'zod/mini';
import { catchUserError, UserError } from '../base/errors.js';
import { callsGuard } from './blocks.js';
import { parseManagerConfig } from './config-files.js';

// Reads the config format that two hook managers share: pre-commit and prek. "The framework" means either of them.

const names = z.optional(z.array(z.coerce.string()));
const text = z.optional(z.coerce.string());
const hook = z.object({
  id: text,
  alias: text,
  entry: text,
  language: text,
  args: names,
  stages: names,
  always_run: z.optional(z.unknown()),
});
const config = z.object({
  default_stages: names,
  default_install_hook_types: names,
  repos: z.nullish(z.array(z.object({ repo: text, hooks: z.nullish(z.array(hook)) }))),
});

/** One hook in the config. If it is not local, it comes from another repository, whose manifest may set its stages. */
export type FrameworkHook = z.infer<typeof hook> & { isLocal: boolean };

export type FrameworkConfig = Omit<z.infer<typeof config>, 'repos'> & { hooks: FrameworkHook[] };

export function readFrameworkConfig(written: string, file: string): FrameworkConfig | UserError {
  return catchUserError(() => {
    const { data, error } = config.safeParse(parseManagerConfig(written, file));
    if (!data) return new UserError(`${file} has a wrong value at \`${error.issues[0]?.path.join('.') || 'the top'}\``);
    const { repos, ...defaults } = data;
    const hooks = (repos ?? []).flatMap(({ repo, hooks: listed }) =>
      (listed ?? []).map((entry) => ({
        ...entry,
        isLocal: repo === 'local' || repo === 'meta',
        // pre-commit treats an empty `stages` list as if the key were missing.
        stages: entry.stages?.length ? entry.stages : undefined,
      })),
    );
    return { ...defaults, hooks };
  });
}

const LEGACY_STAGE_NAME = /^(?:commit|merge-commit|push)$/;

/** Converts legacy stage names to the current ones, for example `commit` to `pre-commit`. */
export function stagesOf(stages: readonly string[] | undefined): string[] | undefined {
  return stages?.map((stage) => (LEGACY_STAGE_NAME.test(stage) ? `pre-${stage}` : stage));
}

export function isGuardHook({ id, entry, args = [] }: FrameworkHook, name: string): boolean {
  return entry === undefined ? id === `adr-guard-${name}` : callsGuard([entry, ...args].join(' '), name);
}

/** Text that appears in the hook files that pre-commit and prek generate. */
const FRAMEWORK_HOOK_FILE = /\bhook-impl\b|pre_commit/;
const MENTIONS_PREK = /\bprek\b/;

/** Returns the framework that generated a hook file with this text, or undefined if neither did. */
export function frameworkOf(hookFile: string): 'pre-commit' | 'prek' | undefined {
  if (!FRAMEWORK_HOOK_FILE.test(hookFile)) return undefined;
  return MENTIONS_PREK.test(hookFile) ? 'prek' : 'pre-commit';
}
