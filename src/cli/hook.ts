import { addAbortSignal } from 'node:stream';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { action, remedy } from '../base/remedy.js';
import { checkCommit, checkPush } from '../engine/check/checks.js';
import { commitTarget, pushTarget } from '../engine/check/targets.js';
import { touchedRecords } from '../engine/check/touched-records.js';
import type { HookName } from '../repo/config/settings.js';
import { type PushedRef, parsePushedRefs, pushedRefFromFramework } from '../repo/git/pushed-refs.js';
import { requireRepository } from '../repo/workspace.js';
import { type CheckOptions, runGate } from './gate.js';
import type { ExitCode, Terminal } from './terminal.js';

async function readPushedRefs({ interrupt, env }: Terminal, args: readonly string[]): Promise<PushedRef[]> {
  const input = isatty(0)
    ? ''
    : await text(addAbortSignal(interrupt, process.stdin)).finally(() => interrupt.throwIfAborted());
  const [name = env.PRE_COMMIT_REMOTE_NAME, url = env.PRE_COMMIT_REMOTE_URL] = args;
  const refs = input.trim() ? parsePushedRefs(input) : pushedRefFromFramework(env);
  // In a push by URL, git gives the URL for the name too.
  return refs.map((ref) => ({ ...ref, remoteName: name === url ? undefined : name }));
}

export async function hookCommand(
  terminal: Terminal,
  hook: HookName,
  args: readonly string[],
  options: CheckOptions,
): Promise<ExitCode> {
  const run = terminal.open({ cache: options.cache });
  requireRepository(run.workspace, hook);
  const refs = hook === 'pre-push' ? await readPushedRefs(terminal, args) : undefined;
  if (refs && !refs.length && isatty(0))
    run.notes.add(
      remedy`pre-push takes the pushed refs from git; by hand, run ${action('verify', '--rev', 'HEAD', '--base', '<ref>')}`,
    );
  return runGate(
    terminal,
    {
      run,
      occasion: hook,
      subject: refs ? 'pushed' : 'staged',
      touchedRecords: () =>
        touchedRecords(run, refs?.flatMap((ref) => pushTarget(run, ref, undefined) ?? []) ?? [commitTarget(run)]),
      audit: () => (refs ? checkPush(run, refs) : checkCommit(run)),
    },
    options,
  );
}
