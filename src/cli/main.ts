import { constants } from 'node:os';
import { causeOf, codeOf, Interrupted, UserError } from '../base/errors.js';
import { runProgram } from './program.js';
import { type Invocation, Terminal } from './terminal.js';

/** Prints an error for the user, and returns the exit code for it. */
function reportError(terminal: Terminal, error: unknown): number {
  if (error instanceof Interrupted) {
    terminal.tell('error', 'interrupted before it was done');
    return 128 + constants.signals[error.signal as NodeJS.Signals];
  }
  const path = (error as NodeJS.ErrnoException | undefined)?.path;
  if (error instanceof UserError) terminal.tell('error', error.message);
  else if (codeOf(error) && path) terminal.tell('error', `${path}: ${causeOf(error)}`);
  else
    terminal.tell(
      'error',
      `adr-guard failed, which is a bug: ${causeOf(error)} (set ADR_GUARD_DEBUG=1 for a stack trace)`,
    );
  if (error instanceof UserError && error.remedy) terminal.tell('help', error.remedy);
  if (terminal.env.ADR_GUARD_DEBUG) console.error(error);
  return 2;
}

export async function main(invocation: Invocation): Promise<void> {
  // Assume failure until the command returns its exit code, in case the process ends before that.
  process.exitCode = 2;
  const terminal = new Terminal(invocation);
  let code: number;
  try {
    code = await runProgram(invocation.args, terminal);
  } catch (error) {
    code = reportError(terminal, error);
  }
  const writeFailure = await terminal.finish();
  if (writeFailure) terminal.tell('error', `cannot write the output: ${writeFailure}`);
  // Only set the code here, because `process.exit` would truncate output that goes to a pipe.
  process.exitCode = writeFailure ? code || 2 : code;
  // Exit as soon as the event loop is empty, so that Node does not spend time freeing a large heap.
  process.once('beforeExit', () => process.exit());
}
