import { addAbortSignal } from 'node:stream';
import { text } from 'node:stream/consumers';
import { isatty } from 'node:tty';
import { changedRecords } from '../check/changed.js';
import { checkCommit, checkPush, toReport } from '../check/checks.js';
import { openSession } from '../check/open.js';
import { commitTarget, pushTarget } from '../check/targets.js';
import { type PushedRef, parsePushedRefs, pushedRefFromFramework } from '../git/pushed-refs.js';
import { requireRepository } from '../git/workspace.js';
import type { HookName } from '../rules/settings.js';
import { type CheckOptions, runGate } from './gate.js';
import type { ExitCode, Terminal } from './terminal.js';

async function readPushedRefs({ interrupt }: Terminal, args: readonly string[]): Promise<PushedRef[]> {
  const input = isatty(0)
    ? ''
    : await text(addAbortSignal(interrupt, process.stdin)).finally(() => interrupt.throwIfAborted());
  const [name = process.env.PRE_COMMIT_REMOTE_NAME, url = process.env.PRE_COMMIT_REMOTE_URL] = args;
  const refs = input.trim() ? parsePushedRefs(input) : pushedRefFromFramework(process.env);
  // In a push by URL, git gives the URL for the name too.
  return refs.map((ref) => ({ ...ref, remoteName: name === url ? undefined : name }));
}

export async function hookCommand(
  terminal: Terminal,
  hook: HookName,
  args: readonly string[],
  options: CheckOptions,
): Promise<ExitCode> {
  const session = openSession(terminal.cwd, { cache: options.cache, onProgress: terminal.progress });
  requireRepository(session.workspace, hook);
  const refs = hook === 'pre-push' ? await readPushedRefs(terminal, args) : undefined;
  if (refs && !refs.length && isatty(0))
    session.notes.add(
      'pre-push takes the pushed refs from git; by hand, run `adr-guard verify --rev HEAD --base <ref>`',
    );
  return runGate(
    terminal,
    {
      session,
      occasion: hook,
      subject: refs ? 'pushed' : 'staged',
      changedRecords: () =>
        changedRecords(
          session,
          refs?.flatMap((ref) => pushTarget(session, ref, undefined) ?? []) ?? [commitTarget(session)],
        ),
      audit: async () =>
        toReport(session, refs ? await checkPush(session, refs) : [await checkCommit(session)], options.strict),
    },
    options,
  );
}
