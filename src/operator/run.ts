import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, orElse, UserError } from '../base/errors.js';
import type { OperatorCommand } from '../repo/config/settings.js';
import type { CommandResult } from '../report/report.js';
import { type Circumstances, commandEnvironment } from './environment.js';

const GRACE_MS = 2000;
const isWindows = process.platform === 'win32';

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  return orElse(false, () => process.kill(-pid, signal));
}

/** Asks the command and all that it started to stop, and then insists. */
async function endProcessTree(pid: number, env: NodeJS.ProcessEnv): Promise<void> {
  if (isWindows) {
    const taskkill = join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/pid', `${pid}`, '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  signalGroup(pid, 'SIGTERM');
  for (let waited = 0; waited < GRACE_MS && signalGroup(pid, 0); waited += 20) await sleep(20);
  signalGroup(pid, 'SIGKILL');
}

/** Runs in a process group of its own, which Ctrl-C does not reach, so `interrupt` has to end it. */
export async function runCommand(
  phase: CommandResult['phase'],
  command: OperatorCommand,
  circumstances: Circumstances,
  interrupt: AbortSignal,
): Promise<CommandResult> {
  interrupt.throwIfAborted();
  const started = performance.now();
  let ending: Promise<void> | undefined;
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
      detached: !isWindows,
      windowsHide: true,
    });
    stop = () => {
      if (child.pid) ending ??= endProcessTree(child.pid, env);
    };
    interrupt.addEventListener('abort', stop);
    timer = setTimeout(() => {
      timedOut = true;
      stop();
    }, command.timeoutSeconds * 1000);
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    const seconds = Math.round(performance.now() - started) / 1000;
    await ending;
    return { phase, run: command.run, ok: exitCode === 0 && !timedOut, exitCode, timedOut, seconds };
  } catch (error) {
    throw new UserError(`cannot start the ${phase} command \`${command.run}\`: ${causeOf(error)}`);
  } finally {
    clearTimeout(timer);
    interrupt.removeEventListener('abort', stop);
    interrupt.throwIfAborted();
  }
}
