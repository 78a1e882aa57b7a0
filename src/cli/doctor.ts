import { printable, toJson } from '../base/text.js';
import { openSession } from '../check/open.js';
import { openWorkspace, requireRepository } from '../git/workspace.js';
import { diagnose } from '../install/doctor.js';
import { inspectProject } from '../install/project.js';
import { type ExitCode, pasteable, type Terminal } from './terminal.js';

const STYLES = { ok: 'green', warning: 'yellow', fault: 'red' } as const;

export async function doctorCommand(
  terminal: Terminal,
  _: string[],
  { format }: { format: string },
): Promise<ExitCode> {
  const { cwd, paint } = terminal;
  const project = await inspectProject(requireRepository(openWorkspace(cwd), 'doctor'), cwd);
  const checks = await diagnose(project, () => openSession(cwd, { onProgress: terminal.progress }));
  const ok = checks.every(({ state }) => state !== 'fault');
  const lines = checks.flatMap(({ name, state, message, help }) => [
    `${paint(STYLES[state], state.padEnd(8))} ${name}: ${printable(message)}\n`,
    ...(help ? [`${' '.repeat(9)}help: ${printable(pasteable(help))}\n`] : []),
  ]);
  terminal.print(format === 'json' ? toJson({ ok, checks }) : lines.join(''));
  return ok ? 0 : 1;
}
