import { UserError } from '../base/errors.js';
import { checkTree, conclude } from '../engine/check/checks.js';
import { type VerifyScope, verifyTarget } from '../engine/check/targets.js';
import { touchedRecords } from '../engine/check/touched-records.js';
import { runFix } from './editing.js';
import { type CheckOptions, runGate } from './gate.js';
import type { ExitCode, Terminal } from './terminal.js';

interface VerifyOptions extends CheckOptions, VerifyScope {
  fix?: boolean;
  dryRun?: boolean;
}

export async function verifyCommand(terminal: Terminal, dirs: string[], options: VerifyOptions): Promise<ExitCode> {
  const { fix, dryRun = false, staged, rev, base, format } = options;
  if (fix && (staged || rev !== undefined))
    throw new UserError('--fix edits the work tree, so it cannot be combined with --staged or --rev');
  if (dryRun && !fix) throw new UserError('--dry-run goes with --fix');
  const run = terminal.open({ dirs, cache: options.cache });
  return runGate(
    terminal,
    {
      run,
      occasion: 'verify',
      subject: [staged ? 'staged' : rev, base && `new since ${base}`].filter(Boolean).join(', '),
      touchedRecords: () => touchedRecords(run, [verifyTarget(run, options)]),
      async audit() {
        const left = fix ? await runFix(terminal, run, base, dryRun, format === 'text') : undefined;
        const concluded = await checkTree(run, { ...options, namesFolders: dirs.length > 0 });
        return left && dryRun ? { ...concluded, remaining: conclude(run, left).findings } : concluded;
      },
    },
    options,
  );
}
