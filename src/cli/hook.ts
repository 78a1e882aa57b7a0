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

async function readPushedRefs({ interrupt }: Terminal): Promise<PushedRef[]> {
  const input = isatty(0)
    ? ''
    : await text(addAbortSignal(interrupt, process.stdin)).finally(() => interrupt.throwIfAborted());
  return input.trim() ? parsePushedRefs(input) : pushedRefFromFramework(process.env);
}

export async function hookCommand(terminal: Terminal, hook: HookName, options: CheckOptions): Promise<ExitCode> {
  const session = openSession(terminal.cwd, { cache: options.cache, onProgress: terminal.progress });
  requireRepository(session.workspace, hook);
  const refs = hook === 'pre-push' ? await readPushedRefs(terminal) : undefined;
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
