import { isUserError } from '../base/errors.js';
import { toJson } from '../base/text.js';
import type { Session } from '../check/session.js';
import { permittedCommands } from '../operator/consent.js';
import type { Circumstances } from '../operator/environment.js';
import { runCommand } from '../operator/run.js';
import { packageVersion } from '../package-root.js';
import { githubAnnotations } from '../report/github.js';
import { gitlabCodeQuality } from '../report/gitlab.js';
import type { CommandResult, Finding, Report } from '../report/report.js';
import { sarifLog } from '../report/sarif.js';
import { failureLines, reportText, summary } from '../report/text.js';
import type { Occasion } from '../rules/settings.js';
import { type ExitCode, pasteable, type Terminal } from './terminal.js';

export interface CheckOptions {
  format: 'text' | 'json' | 'sarif' | 'github' | 'gitlab';
  hooks?: boolean;
  strict?: boolean;
  cache: boolean;
}

export interface Gate {
  session: Session;
  occasion: Occasion;
  /** What was checked, for the closing line. */
  subject?: string | undefined;
  changedRecords(): string[];
  audit(): Promise<Report>;
}

function withPasteableRemedies(report: Report): Report {
  const reworded = (findings: readonly Finding[]): Finding[] =>
    findings.map((finding) => ({ ...finding, help: pasteable(finding.help) }));
  return {
    ...report,
    notes: report.notes.map(pasteable),
    findings: reworded(report.findings),
    ...(report.remaining && { remaining: reworded(report.remaining) }),
  };
}

/** The `before` commands, the audit, the `after` commands, and the report. All run even when one fails. */
export async function runGate(
  terminal: Terminal,
  gate: Gate,
  { format, hooks = false }: CheckOptions,
): Promise<ExitCode> {
  const { session, occasion, subject } = gate;
  const { workspace, settings } = session;
  const permission = permittedCommands(workspace, settings, occasion, hooks);
  const changed = permission.before.length || permission.after.length ? gate.changedRecords() : [];
  const commands: CommandResult[] = [];
  const runPhase = async (phase: CommandResult['phase'], circumstances: Circumstances): Promise<void> => {
    for (const command of permission[phase]) {
      terminal.tell('running', command.run);
      commands.push(await runCommand(phase, command, circumstances, terminal.interrupt));
    }
  };

  await runPhase('before', { workspace, occasion, changed });
  const audited = await gate.audit().catch(async (error: unknown) => {
    // An `after` command may undo what a `before` command set up.
    if (isUserError(error))
      await runPhase('after', { workspace, occasion, changed, report: { ok: false, findings: [] } });
    throw error;
  });
  await terminal.checkpoint();
  await runPhase('after', { workspace, occasion, changed, report: audited });

  const ok = audited.ok && !permission.blocked && commands.every((command) => command.ok);
  const report: Report = { ...audited, ok, commands, notes: [...audited.notes, ...permission.notes] };
  const renderers = {
    text: () =>
      reportText(withPasteableRemedies(report), { paint: terminal.paint, subject, quiet: occasion !== 'verify' }),
    json: () => toJson(report),
    sarif: () => sarifLog(report, packageVersion()),
    github: () => githubAnnotations(report),
    gitlab: () => gitlabCodeQuality(report),
  };
  terminal.print(renderers[format]());
  // These two go to a file, and the job's log should still say why it failed.
  if (format === 'sarif' || format === 'gitlab')
    for (const line of [...report.notes, ...failureLines(report), summary(report)]) terminal.tell('note', line);
  if (permission.blocked) terminal.tell('error', 'the hook fails until you run `adr-guard trust` and answer again');
  return ok ? 0 : 1;
}
