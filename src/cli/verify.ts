import { UserError } from '../base/errors.js';
import type { VerifyScope } from '../engine/check/targets.js';
import type { Conclusion } from '../report/report.js';
import { RULES, type RuleName } from '../rules/registry.js';
import { type CheckOptions, runGate } from './gate.js';
import { runFix } from './occasional.js';
import type { Handler } from './terminal.js';

interface VerifyCommandOptions extends CheckOptions, VerifyScope {
  fix?: boolean;
  dryRun?: boolean;
  rule?: RuleName[];
}

export const verifyCommand: Handler<VerifyCommandOptions> = async (terminal, dirs, options) => {
  const { fix, dryRun = false, staged, rev, base } = options;
  if (fix && (staged || rev !== undefined))
    throw new UserError('--fix edits the work tree, so it cannot be combined with --staged or --rev');
  if (dryRun && !fix) throw new UserError('--dry-run needs --fix');
  if (options.rule && !fix) throw new UserError("--rule needs --fix: it chooses which rule's findings to fix");
  const driftOnlyRule = options.rule?.find((name) => !RULES[name].check);
  if (driftOnlyRule && !options.drift && base === undefined)
    throw new UserError(`${driftOnlyRule} is checked only in files outside the log`, 'add --drift');
  const session = terminal.open({ dirs, cache: options.cache });
  const currentWorkspace = options.drift && dirs.length ? terminal.open().workspace : undefined;
  if (currentWorkspace?.repository && currentWorkspace.root !== session.workspace.root)
    throw new UserError(
      `${dirs[0]} is outside this repository, so --drift would not read this repository's files`,
      'to check them against that log, list it under `externalLogs` in the config; to check that repository, run this command there',
    );
  const subject = [staged ? 'staged' : rev, base && `new since ${base}`].filter(Boolean).join(', ');
  const check = session.check.tree({ ...options, namesFolders: dirs.length > 0 });
  const run = async (): Promise<Conclusion> => {
    const remaining = fix ? await runFix(terminal, session, options) : undefined;
    return { ...(await check.run()), remaining };
  };
  return runGate(terminal, { session, check: { ...check, run }, subject, occasion: 'verify' }, options);
};
