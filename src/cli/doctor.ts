import { printable, toJson } from '../base/escape.js';
import { remedyText } from '../base/remedy.js';
import { diagnose } from '../install/doctor.js';
import { inspectProject } from '../install/project.js';
import { requireRepository } from '../repo/workspace.js';
import type { Handler } from './terminal.js';

const STYLES = { ok: 'green', warning: 'yellow', fault: 'red' } as const;

export const doctorCommand: Handler = async (terminal, _, { format }) => {
  const { paint } = terminal;
  const session = terminal.open();
  const project = inspectProject(requireRepository(session.workspace, 'doctor'), terminal);
  const checks = await diagnose(project, session);
  const ok = checks.every(({ state }) => state !== 'fault');
  const lines = checks.flatMap(({ name, state, message, help }) => [
    `${paint(STYLES[state], state.padEnd(8))} ${name}: ${printable(message)}\n`,
    ...(help ? [`${' '.repeat(9)}help: ${printable(remedyText(help, terminal))}\n`] : []),
  ]);
  const inWords = checks.map((check) => ({ ...check, help: check.help && remedyText(check.help) }));
  terminal.print(format === 'json' ? toJson({ ok, checks: inWords }) : lines.join(''));
  return ok ? 0 : 1;
};
