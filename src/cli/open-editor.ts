import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { causeOf, UserError } from '../base/errors.js';
import { systemEnvironment } from '../repo/programs.js';
import type { Terminal } from './terminal.js';

/** The file's path is passed in this environment variable, so that the shell never interprets it as syntax. */
const FILE_VARIABLE = 'ADR_GUARD_FILE';

/**
 * Opens a record in the user's editor, and waits until the editor exits. With `keepsStdout`, the editor's output goes
 * to stderr, so that stdout contains only our JSON.
 */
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
    // As in git, $VISUAL or $EDITOR is a shell command, so it may contain arguments and quotes.
    spawn(`${command} ${process.platform === 'win32' ? `"%${FILE_VARIABLE}%"` : `"$${FILE_VARIABLE}"`}`, {
      // The command comes from the user's environment and not from the repository, so it needs no further consent.
      // adr-guard-disable-next-line violated-decision
      shell: true,
      cwd,
      // Use a restricted PATH, so that a program in the repository cannot run in place of the editor.
      env: { ...systemEnvironment(env), [FILE_VARIABLE]: join(root, path) },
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
