import { plural } from '../base/prose.js';
import { action, remedy, type Wording } from '../base/remedy.js';
import type { Occasion, OperatorCommand, Settings } from '../repo/config/settings.js';
import type { Workspace } from '../repo/workspace.js';
import { readTrust } from './trust.js';

export interface Permission {
  before: readonly OperatorCommand[];
  after: readonly OperatorCommand[];
  notes: Wording[];
  /** Trusted commands have changed, so the hook fails until the user answers again. */
  blocked: boolean;
}

export const NO_COMMANDS: Permission = { before: [], after: [], notes: [], blocked: false };

/** Which commands may run. It takes two keys: the config's opt-in, and this person's consent. */
export function permittedCommands(at: Workspace, settings: Settings, occasion: Occasion, flag: boolean): Permission {
  const { root, env, repository } = at;
  const { enabled, before, after } = settings.hooks;
  const isDue = ({ on }: OperatorCommand): boolean => on.includes(occasion);
  const due = { before: before.filter(isDue), after: after.filter(isDue), notes: [], blocked: false };
  const count = due.before.length + due.after.length;
  const skipped = (why: Wording): Permission =>
    count ? { ...NO_COMMANDS, notes: [remedy`skipped ${plural(count, 'operator command')}: ${why}`] } : NO_COMMANDS;
  // A command that commits, or that calls adr-guard, must not start the commands again.
  if (before.length + after.length === 0 || env.ADR_GUARD_ROOT === root) return NO_COMMANDS;
  if (repository?.isBare) return flag ? skipped('a bare repository has no work tree to run them in') : NO_COMMANDS;

  const trust = !flag && occasion !== 'verify' && repository ? readTrust(repository, settings) : undefined;
  if (!enabled)
    return flag || trust?.state === 'trusted'
      ? skipped(`set \`hooks.enabled\` to true in ${settings.file} to run them`)
      : NO_COMMANDS;
  if (flag || trust?.state === 'trusted') return due;
  if (trust?.state === 'denied') return skipped(remedy`you denied them, which ${action('trust')} can change`);
  if (trust?.state !== 'changed')
    return skipped(trust ? remedy`run ${action('trust')} to review and allow them` : 'pass --hooks to run them');
  const notice = 'the operator commands have changed since you trusted them, so none ran:';
  return { ...NO_COMMANDS, notes: [notice, ...trust.difference], blocked: true };
}
