import * as z from 'zod/mini';
import { orRefusal, UserError } from '../base/errors.js';
import { callsGuard } from './blocks.js';
import { parseManagerConfig } from './config-files.js';

// The config that pre-commit and prek share.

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

/** A hook that is not local has a manifest of its own, which may name its stages. */
export type FrameworkHook = z.infer<typeof hook> & { isLocal: boolean };

export type FrameworkConfig = Omit<z.infer<typeof config>, 'repos'> & { hooks: FrameworkHook[] };

export function readFrameworkConfig(written: string, file: string): FrameworkConfig | UserError {
  return orRefusal(() => {
    const { data, error } = config.safeParse(parseManagerConfig(written, file));
    if (!data) return new UserError(`${file} has a wrong value at \`${error.issues[0]?.path.join('.') || 'the top'}\``);
    const { repos, ...defaults } = data;
    const hooks = (repos ?? []).flatMap(({ repo, hooks: listed }) =>
      (listed ?? []).map((entry) => ({
        ...entry,
        isLocal: repo === 'local' || repo === 'meta',
        // To pre-commit, an empty list is none.
        stages: entry.stages?.length ? entry.stages : undefined,
      })),
    );
    return { ...defaults, hooks };
  });
}

/** By today's names. */
export function stagesOf(stages: readonly string[] | undefined): string[] | undefined {
  return stages?.map((stage) => (/^(?:commit|merge-commit|push)$/.test(stage) ? `pre-${stage}` : stage));
}

export function isGuardHook({ id, entry, args = [] }: FrameworkHook, name: string): boolean {
  return entry === undefined ? id === `adr-guard-${name}` : callsGuard([entry, ...args].join(' '), name);
}

/** The one that wrote this hook file. */
export function frameworkOf(hookFile: string): 'pre-commit' | 'prek' | undefined {
  if (!/\bhook-impl\b|pre_commit/.test(hookFile)) return undefined;
  return /\bprek\b/.test(hookFile) ? 'prek' : 'pre-commit';
}
