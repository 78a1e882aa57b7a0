import { constants } from 'node:os';
import { causeOf, codeOf, Interrupted, UserError } from '../base/errors.js';
import { runProgram } from './program.js';
import { type Invocation, Terminal } from './terminal.js';

function explain(terminal: Terminal, error: unknown): number {
  if (error instanceof Interrupted) {
    terminal.tell('error', 'interrupted before it was done');
    return 128 + constants.signals[error.signal as NodeJS.Signals];
  }
  const path = (error as NodeJS.ErrnoException | undefined)?.path;
  if (error instanceof UserError) terminal.tell('error', error.message);
  else if (codeOf(error) && path) terminal.tell('error', `${path}: ${causeOf(error)}`);
  else terminal.tell('error', `adr-guard failed, which is a bug: ${causeOf(error)} (ADR_GUARD_DEBUG=1 shows where)`);
  if (error instanceof UserError && error.remedy) terminal.tell('help', error.remedy);
  if (terminal.env.ADR_GUARD_DEBUG) console.error(error);
  return 2;
}

export async function main(invocation: Invocation): Promise<void> {
  // Until a command has said otherwise, the run has not passed.
  process.exitCode = 2;
  const terminal = new Terminal(invocation);
  let code: number;
  try {
    code = await runProgram(invocation.args, terminal);
  } catch (error) {
    code = explain(terminal, error);
  }
  const writeFailure = await terminal.finish();
  if (writeFailure) terminal.tell('error', `cannot write the output: ${writeFailure}`);
  // `process.exit` would cut piped output short.
  process.exitCode = writeFailure ? code || 2 : code;
  // Once nothing is left to do, it spares Node taking a large heap apart.
  process.once('beforeExit', () => process.exit());
}
