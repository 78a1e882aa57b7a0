import { printable, toJson } from '../base/escape.js';
import { worded } from '../base/remedy.js';
import { diagnose } from '../install/doctor.js';
import { inspectProject } from '../install/project.js';
import { openWorkspace, requireRepository } from '../repo/workspace.js';
import type { ExitCode, Terminal } from './terminal.js';

const STYLES = { ok: 'green', warning: 'yellow', fault: 'red' } as const;

export async function doctorCommand(
  terminal: Terminal,
  _: string[],
  { format }: { format: string },
): Promise<ExitCode> {
  const { cwd, paint } = terminal;
  const project = await inspectProject(requireRepository(openWorkspace(terminal.cwd, terminal.env), 'doctor'), cwd);
  const checks = await diagnose(project, () => terminal.open());
  const ok = checks.every(({ state }) => state !== 'fault');
  const lines = checks.flatMap(({ name, state, message, help }) => [
    `${paint(STYLES[state], state.padEnd(8))} ${name}: ${printable(message)}\n`,
    ...(help ? [`${' '.repeat(9)}help: ${printable(worded(help, terminal))}\n`] : []),
  ]);
  terminal.print(
    format === 'json'
      ? toJson({ ok, checks: checks.map((check) => ({ ...check, help: check.help && worded(check.help) })) })
      : lines.join(''),
  );
  return ok ? 0 : 1;
}
