import { UserError } from '../base/errors.js';
import { checkTree, conclude } from '../engine/check/checks.js';
import { type VerifyScope, verifyTarget } from '../engine/check/targets.js';
import { RULES, type RuleName } from '../rules/registry.js';
import { type CheckOptions, type Gate, runGate } from './gate.js';
import { runFix } from './occasional.js';
import type { Handler } from './terminal.js';

interface VerifyOptions extends CheckOptions, VerifyScope {
  fix?: boolean;
  dryRun?: boolean;
  rule?: RuleName[];
}

export const verifyCommand: Handler<VerifyOptions> = async (terminal, dirs, options) => {
  const { fix, dryRun = false, staged, rev, base } = options;
  if (fix && (staged || rev !== undefined))
    throw new UserError('--fix edits the work tree, so it cannot be combined with --staged or --rev');
  if (dryRun && !fix) throw new UserError('--dry-run goes with --fix');
  if (options.rule && !fix) throw new UserError('--rule goes with --fix, and chooses what that mends');
  const ofDrift = options.rule?.find((name) => !RULES[name].check);
  if (ofDrift && !options.drift && base === undefined)
    throw new UserError(`${ofDrift} is looked for only outside the log`, 'add --drift');
  const run = terminal.open({ dirs, cache: options.cache });
  const subject = [staged ? 'staged' : rev, base && `new since ${base}`].filter(Boolean).join(', ');
  const gate: Gate = { run, subject, operator: { occasion: 'verify', targets: () => [verifyTarget(run, options)] } };
  return runGate(terminal, gate, options, async () => {
    const left = fix ? await runFix(terminal, run, options) : undefined;
    const concluded = await checkTree(run, { ...options, namesFolders: dirs.length > 0 });
    return left && dryRun ? { ...concluded, remaining: conclude(run, left).findings } : concluded;
  });
};
