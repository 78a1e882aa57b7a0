import { UserError } from '../base/errors.js';
import { changedRecords } from '../check/changed.js';
import { checkTree, toReport } from '../check/checks.js';
import { openSession } from '../check/open.js';
import { type VerifyScope, verifyTarget } from '../check/targets.js';
import { type CheckOptions, runGate } from './gate.js';
import { fixFindings } from './occasional.js';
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
  const session = openSession(terminal.cwd, { dirs, cache: options.cache, onProgress: terminal.progress });
  return runGate(
    terminal,
    {
      session,
      occasion: 'verify',
      subject: [staged ? 'staged' : rev, base && `new since ${base}`].filter(Boolean).join(', '),
      changedRecords: () => changedRecords(session, [verifyTarget(session, options)]),
      async audit() {
        const left = fix
          ? await fixFindings(terminal, session, { base, dryRun, prints: format === 'text' })
          : undefined;
        const result = await checkTree(session, options);
        if (dirs.length && result.verdicts.length && !session.isFoundUnaided(result.logs)) {
          session.notes.add(
            `the remedies will find this log once ${session.dirs?.join(', ')} is listed under \`dirs\` in the config`,
          );
        }
        const report = toReport(session, [result], options.strict);
        return left && dryRun ? { ...report, remaining: toReport(session, [left]).findings } : report;
      },
    },
    options,
  );
}
