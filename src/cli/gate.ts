import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import { action, remedy } from '../base/remedy.js';
import { type Target, touchedRecords } from '../engine/check/targets.js';
import type { OpenedRun } from '../engine/open.js';
import { permittedCommands } from '../operator/consent.js';
import type { Circumstances } from '../operator/environment.js';
import { runCommand } from '../operator/run.js';
import { packageVersion } from '../package-root.js';
import type { Occasion } from '../repo/config/settings.js';
import { githubAnnotations } from '../report/github.js';
import { gitlabCodeQuality } from '../report/gitlab.js';
import { type CommandResult, type Conclusion, type Report, toReport } from '../report/report.js';
import { sarifLog } from '../report/sarif.js';
import { failureLines, reportText, summary } from '../report/text.js';
import type { ExitCode, Terminal } from './terminal.js';

export interface CheckOptions {
  format: 'text' | 'json' | 'sarif' | 'github' | 'gitlab';
  hooks?: boolean;
  strict?: boolean;
  cache: boolean;
}

export interface Gate {
  run: OpenedRun;
  occasion: Occasion;
  /** What was checked, for the closing line. */
  subject?: string;
  targets(): Target[];
}

type Check = () => Promise<Conclusion>;

/** The `before` commands, the audit, the `after` commands, and the report. All run even when one fails. */
export async function runGate(terminal: Terminal, gate: Gate, options: CheckOptions, audit: Check): Promise<ExitCode> {
  const { run, occasion, subject } = gate;
  const { format, hooks = false, strict } = options;
  const { workspace, settings } = run;
  const permission = permittedCommands(workspace, settings, occasion, hooks);
  const changed = permission.before.length || permission.after.length ? touchedRecords(run, gate.targets()) : [];
  const commands: CommandResult[] = [];
  const runPhase = async (phase: CommandResult['phase'], circumstances: Circumstances): Promise<void> => {
    for (const command of permission[phase]) {
      terminal.tell('running', command.run);
      commands.push(await runCommand(phase, command, circumstances, terminal.interrupt));
    }
  };

  await runPhase('before', { workspace, occasion, changed });
  const concluded = await audit().catch(async (error: unknown) => {
    // An `after` command may undo what a `before` command set up.
    if (error instanceof UserError)
      await runPhase('after', { workspace, occasion, changed, report: { ok: false, findings: [] } });
    throw error;
  });
  await terminal.checkpoint();
  const notes = [...run.notes.all, ...permission.notes];
  // Only text is for someone who may paste a remedy here.
  const audited = toReport(concluded, notes, strict, format === 'text' ? terminal.program : undefined);
  await runPhase('after', { workspace, occasion, changed, report: audited });

  const ok = audited.ok && !permission.blocked && commands.every((command) => command.ok);
  const report: Report = { ...audited, ok, commands };
  const renderers = {
    text: () => reportText(report, { paint: terminal.paint, subject, quiet: occasion !== 'verify' }),
    json: () => toJson(report),
    sarif: () => sarifLog(report, packageVersion()),
    github: () => githubAnnotations(report),
    gitlab: () => gitlabCodeQuality(report),
  };
  terminal.print(renderers[format]());
  // These two go to a file, and the job's log should still say why it failed.
  if (format === 'sarif' || format === 'gitlab')
    for (const line of [...notes, ...failureLines(report), summary(report)]) terminal.tell('note', line);
  if (permission.blocked)
    terminal.tell('error', remedy`the hook fails until you run ${action('trust')} and answer again`);
  return ok ? 0 : 1;
}
