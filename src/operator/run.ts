import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, orElse, UserError } from '../base/errors.js';
import type { OperatorCommand } from '../repo/config/settings.js';
import { variableNamed } from '../repo/programs.js';
import type { Waiter } from '../repo/repo.js';
import type { CommandResult } from '../report/report.js';
import { commandEnvironment, type OperatorContext } from './environment.js';

const GRACE_MS = 2000;
const TASKKILL_MS = 10_000;

/** Sends a signal to a process group, and returns false if that fails. Signal 0 only tests that the group exists. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  return orElse(false, () => process.kill(-pid, signal));
}

/**
 * Kills a process and its descendants on Windows, which has no process groups and no graceful stop signal. Returns
 * false if `taskkill` is missing, is denied or times out.
 */
function killTree(pid: number, env: NodeJS.ProcessEnv): boolean {
  const taskkill = join(env[variableNamed(env, 'SystemRoot')] ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const options = { stdio: 'ignore', windowsHide: true, timeout: TASKKILL_MS } as const;
  return spawnSync(taskkill, ['/pid', `${pid}`, '/t', '/f'], options).status === 0;
}

/**
 * Sends SIGTERM to the command and its descendants, and SIGKILL after a grace period. Returns false if some of them may
 * not have been reached.
 */
async function endProcessTree(pid: number, env: NodeJS.ProcessEnv): Promise<boolean> {
  if (process.platform === 'win32') return killTree(pid, env);
  signalGroup(pid, 'SIGTERM');
  for (let waited = 0; waited < GRACE_MS && signalGroup(pid, 0); waited += 20) await sleep(20);
  signalGroup(pid, 'SIGKILL');
  return true;
}

/**
 * Stops the command, and waits only a limited time for it to exit. Returns false if any of its processes may still run.
 */
async function endCommand(child: ChildProcess, env: NodeJS.ProcessEnv): Promise<boolean> {
  const isTreeEnded = child.pid === undefined || (await endProcessTree(child.pid, env));
  // Kill at least the direct child. A failed kill emits an `error` event, which must not be reported as a failure to
  // start.
  if (!isTreeEnded)
    child
      .removeAllListeners('error')
      .on('error', () => {})
      .kill('SIGKILL');
  const hasEnded = (): boolean => child.exitCode !== null || child.signalCode !== null;
  for (let waited = 0; waited < GRACE_MS && !hasEnded(); waited += 20) await sleep(20);
  child.unref();
  return isTreeEnded && hasEnded();
}

/**
 * Runs one operator command. It gets its own process group, which Ctrl-C does not reach, so it is stopped explicitly
 * when `interrupt` is aborted.
 */
export async function runCommand(
  phase: CommandResult['phase'],
  command: OperatorCommand,
  circumstances: OperatorContext,
  waiter: Waiter,
): Promise<CommandResult> {
  const { interrupt } = waiter;
  interrupt.throwIfAborted();
  const started = performance.now();
  let timedOut = false;
  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => {};
  try {
    const env = commandEnvironment(circumstances, command.gitEnv);
    const child = spawn(command.run, {
      shell: true,
      cwd: circumstances.workspace.root,
      env,
      stdio: ['ignore', 2, 2],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    let ending: Promise<boolean> | undefined;
    const stopped = new Promise<boolean>((resolve) => {
      stop = () => {
        ending ??= endCommand(child, env);
        resolve(ending);
      };
    });
    interrupt.addEventListener('abort', stop);
    timer = setTimeout(() => {
      timedOut = true;
      stop();
    }, command.timeoutSeconds * 1000);
    await Promise.race([once(child, 'exit'), stopped]);
    const { exitCode } = child;
    const seconds = Math.round(performance.now() - started) / 1000;
    if ((await ending) === false)
      waiter.say(`\`${command.run}\` could not be stopped completely, so some of its processes may still run`);
    return { phase, run: command.run, ok: exitCode === 0 && !timedOut, exitCode, timedOut, seconds };
  } catch (error) {
    throw new UserError(`cannot start the ${phase} command \`${command.run}\`: ${causeOf(error)}`);
  } finally {
    clearTimeout(timer);
    interrupt.removeEventListener('abort', stop);
    interrupt.throwIfAborted();
  }
}
