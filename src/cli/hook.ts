import { isatty } from 'node:tty';
import { action, remedy } from '../base/remedy.js';
import { checkCommit } from '../engine/check/checks.js';
import { checkPush, pushTarget } from '../engine/check/push.js';
import { commitTarget, type Target } from '../engine/check/targets.js';
import type { HookName } from '../repo/config/settings.js';
import { type PushedRef, parsePushedRefs, pushedRefFromFramework } from '../repo/git/pushed-refs.js';
import { requireRepository } from '../repo/workspace.js';
import { type CheckOptions, runGate } from './gate.js';
import type { Handler, Terminal } from './terminal.js';

async function readPushedRefs(terminal: Terminal, args: readonly string[]): Promise<PushedRef[]> {
  const { env } = terminal;
  const input = await terminal.input();
  const [name = env.PRE_COMMIT_REMOTE_NAME, url = env.PRE_COMMIT_REMOTE_URL] = args;
  const refs = input.trim() ? parsePushedRefs(input) : pushedRefFromFramework(env);
  // In a push by URL, git gives the URL for the name too.
  return refs.map((ref) => ({ ...ref, remoteName: name === url ? undefined : name }));
}

export const hookCommand =
  (hook: HookName): Handler<CheckOptions> =>
  async (terminal, args, options) => {
    const run = terminal.open({ cache: options.cache });
    requireRepository(run.workspace, hook);
    if (hook !== 'pre-push') {
      const gate = { run, subject: 'staged', operator: { occasion: hook, targets: () => [commitTarget(run)] } };
      return runGate(terminal, gate, options, () => checkCommit(run));
    }
    const refs = await readPushedRefs(terminal, args);
    const byHand = action('verify', '--rev', 'HEAD', '--base', '<ref>');
    if (!refs.length && isatty(0))
      run.notes.add(remedy`pre-push takes the pushed refs from git; by hand, run ${byHand}`);
    const targets = (): Target[] => refs.flatMap((ref) => pushTarget(run, ref) ?? []);
    const gate = { run, subject: 'pushed', operator: { occasion: hook, targets } };
    return runGate(terminal, gate, options, () => checkPush(run, refs));
  };
