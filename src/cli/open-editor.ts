import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { causeOf, UserError } from '../base/errors.js';
import { systemEnvironment } from '../repo/programs.js';
import type { Terminal } from './terminal.js';

/** The shell reads the file's name from this variable, and so never takes it for syntax. */
const FILE = 'ADR_GUARD_FILE';

/** Opens a record in the user's editor, and waits. With `keepsStdout`, the editor writes to stderr. */
export async function openInEditor(
  terminal: Terminal,
  root: string,
  path: string,
  keepsStdout: boolean,
): Promise<void> {
  const { env, cwd } = terminal;
  const variable = ['VISUAL', 'EDITOR'].find((name) => env[name]?.trim());
  if (!variable)
    throw new UserError(
      `${path} is written, but neither $VISUAL nor $EDITOR is set`,
      'open it yourself, and set one of them to a command such as `vim` or `code --wait`',
    );
  const command = env[variable]?.trim();
  await terminal.finish();
  const failure = await new Promise<string | undefined>((resolve) => {
    // As in git, the value is a shell command, so it may have arguments and quotes.
    spawn(`${command} ${process.platform === 'win32' ? `"%${FILE}%"` : `"$${FILE}"`}`, {
      // The command is the user's own and comes from no clone, so it needs no further consent.
      // adr-guard-disable-next-line violated-decision
      shell: true,
      cwd,
      // A program in the clone must not stand in for the editor.
      env: { ...systemEnvironment(env), [FILE]: join(root, path) },
      stdio: [0, keepsStdout ? 2 : 1, 2],
    })
      .on('error', (error) => resolve(`could not start: ${causeOf(error)}`))
      .on('close', (code, signal) => resolve(code === 0 ? undefined : `ended with ${signal ?? `exit ${code}`}`));
  });
  if (failure)
    throw new UserError(
      `${path} is written, but the editor \`${command}\` ${failure}`,
      `open it yourself, and check $${variable}`,
    );
}
