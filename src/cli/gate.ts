import { appendFileSync } from 'node:fs';
import { causeOf, UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import { action, remedy } from '../base/remedy.js';
import type { Check } from '../engine/check/requests.js';
import type { Session } from '../engine/session.js';
import { NO_COMMANDS, permittedCommands } from '../operator/consent.js';
import type { OperatorContext } from '../operator/environment.js';
import { runCommand } from '../operator/run.js';
import { packageVersion } from '../package-root.js';
import type { Occasion } from '../repo/config/settings.js';
import { githubAnnotations, githubSummary } from '../report/github.js';
import { gitlabCodeQuality } from '../report/gitlab.js';
import { type CommandResult, type Report, toReport } from '../report/report.js';
import { sarifLog } from '../report/sarif.js';
import { failureLines, reportText, summary } from '../report/text.js';
import type { ExitCode, Terminal } from './terminal.js';

export interface CheckOptions {
  format: 'text' | 'json' | 'sarif' | 'github' | 'gitlab';
  hooks?: boolean;
  strict?: boolean;
  cache: boolean;
}

/** A check to run, and the context for its operator commands and its report. */
interface Gate {
  session: Session;
  check: Check;
  /** What was checked, such as "staged" or "pushed". It is shown in the summary line. */
  subject?: string;
  /** The hook or command that is running, which selects the operator commands. If undefined, none of them runs. */
  occasion?: Occasion;
}

function addJobSummary(terminal: Terminal, text: string): void {
  const file = terminal.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, text);
  } catch (error) {
    terminal.say(`the job summary was not written to ${file}: ${causeOf(error)}`);
  }
}

/**
 * Runs the `before` operator commands, the check and the `after` commands, and then prints the report. Each step runs
 * even if an earlier one fails.
 */
export async function runGate(terminal: Terminal, gate: Gate, options: CheckOptions): Promise<ExitCode> {
  const { session, check, subject, occasion } = gate;
  const { format, hooks = false, strict } = options;
  const { workspace, settings } = session;
  const permission = occasion ? permittedCommands(workspace, settings, occasion, hooks) : NO_COMMANDS;
  const hasCommandsToRun = permission.before.length + permission.after.length > 0;
  const changed = (hasCommandsToRun && check.touchedRecords?.()) || [];
  const commands: CommandResult[] = [];
  const runPhase = async (phase: CommandResult['phase'], report?: OperatorContext['report']): Promise<void> => {
    if (!occasion) return;
    const circumstances = { workspace, occasion, changed, report };
    for (const command of permission[phase]) {
      terminal.tell('running', command.run);
      commands.push(await runCommand(phase, command, circumstances, terminal));
    }
  };

  await runPhase('before');
  const concluded = await check.run().catch(async (error: unknown) => {
    // Run the `after` commands even if the check could not run, since they may clean up after the `before` commands.
    if (error instanceof UserError) await runPhase('after', { ok: false, findings: [] });
    throw error;
  });
  await terminal.checkpoint();
  const notes = [...session.notes.all, ...permission.notes];
  // Write suggested commands with the local runner (such as `npx`) only in text output, where the user may paste them.
  // A server's output is read in a clone, where the server's runner does not apply.
  const program = format === 'text' && !workspace.repository?.isBare ? terminal.program : undefined;
  const audited = toReport(concluded, notes, strict, program);
  await runPhase('after', audited);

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
  if (format === 'github') addJobSummary(terminal, githubSummary(report, subject));
  // These two formats are redirected to a file, so also write a summary to stderr for the CI job's log.
  if (format === 'sarif' || format === 'gitlab')
    for (const line of [...notes, ...failureLines(report), summary(report)]) terminal.tell('note', line);
  if (permission.blocked)
    terminal.tell('error', remedy`the hook fails until you run ${action('trust')} and answer again`);
  return ok ? 0 : 1;
}
