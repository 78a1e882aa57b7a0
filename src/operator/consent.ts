import { plural } from '../base/prose.js';
import { action, remedy, type TextOrRemedy } from '../base/remedy.js';
import type { Occasion, OperatorCommand, Settings } from '../repo/config/settings.js';
import type { Workspace } from '../repo/workspace.js';
import { readTrust } from './trust.js';

/** The operator commands that may run now, and notes about those that were skipped. */
interface Permission {
  before: readonly OperatorCommand[];
  after: readonly OperatorCommand[];
  notes: TextOrRemedy[];
  /** True if the commands changed after the user trusted them. The hook then fails until `trust` is run again. */
  blocked: boolean;
}

export const NO_COMMANDS: Permission = { before: [], after: [], notes: [], blocked: false };

/**
 * Decides which operator commands may run. Two things are needed: `hooks.enabled` in the config, and the user's
 * consent, given with `adr-guard trust` or with the `--hooks` flag.
 */
export function permittedCommands(
  at: Workspace,
  settings: Settings,
  occasion: Occasion,
  hasHooksFlag: boolean,
): Permission {
  const { root, env, repository } = at;
  const { enabled, before, after } = settings.hooks;
  const isDue = ({ on }: OperatorCommand): boolean => on.includes(occasion);
  const due = { before: before.filter(isDue), after: after.filter(isDue), notes: [], blocked: false };
  const count = due.before.length + due.after.length;
  const skipped = (why: TextOrRemedy): Permission =>
    count ? { ...NO_COMMANDS, notes: [remedy`skipped ${plural(count, 'operator command')}: ${why}`] } : NO_COMMANDS;
  // ADR_GUARD_ROOT is set inside an operator command. If that command commits or calls adr-guard, the commands must not
  // start again.
  if (before.length + after.length === 0 || env.ADR_GUARD_ROOT === root) return NO_COMMANDS;
  if (repository?.isBare)
    return hasHooksFlag ? skipped('a bare repository has no work tree to run them in') : NO_COMMANDS;

  const trust = !hasHooksFlag && occasion !== 'verify' && repository ? readTrust(repository, settings) : undefined;
  if (!enabled)
    return hasHooksFlag || trust?.state === 'trusted'
      ? skipped(`set \`hooks.enabled\` to true in ${settings.file} to run them`)
      : NO_COMMANDS;
  if (hasHooksFlag || trust?.state === 'trusted') return due;
  if (trust?.state === 'denied') return skipped(remedy`you denied them, which ${action('trust')} can change`);
  if (trust?.state !== 'changed')
    return skipped(trust ? remedy`run ${action('trust')} to review and allow them` : 'pass --hooks to run them');
  const notice = 'the operator commands have changed since you trusted them, so none ran:';
  return { ...NO_COMMANDS, notes: [notice, ...trust.difference], blocked: true };
}
